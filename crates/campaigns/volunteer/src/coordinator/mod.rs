//! Stands between untrusted volunteers and the ledger.
//!
//! | Module | Job |
//! |---|---|
//! | `leasing` | which task a volunteer gets |
//! | `judging` | which results are accepted, and who is dropped |
//! | `overview` | what everyone may know |

mod attempts;
mod judging;
mod leasing;
mod overview;

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, VecDeque};

use attempts::Attempts;
pub(crate) use attempts::{Attempt, Opinion};
use indexmap::IndexSet;
pub use judging::Check;
pub use leasing::MAX_WAITING;
use queens_board::CancelToken;
use queens_campaign::store::Writer;
use queens_campaign::{Ledger, Scope, Shard, Shuffle};
use queens_protocol::{Id, Me, Welcome};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Database, Error, MAX_VOLUNTEERS, Volunteer};

/// How long after its lease a result still counts, in milliseconds: a laptop may sleep over a weekend.
const GRACE: u64 = 3 * 86_400_000;

/// The organiser's choices.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The tasks to hand out.
    pub shard: Shard,
    /// Whether anyone may sign up, or only those with a token from the organiser.
    pub open: bool,
    /// How long a lease lasts unless it is renewed, in milliseconds.
    pub lease: u64,
    /// The share of agreed results that the server recounts first, from 0 to 1.
    pub check_share: f64,
    /// Decides the order of the tasks.
    pub seed: u64,
}

/// Every method that returns has stored what it changed, so the process may be killed at any time.
pub struct Coordinator {
    settings: Settings,
    ledger: Ledger,
    writer: Writer,
    scope: Scope,
    database: Database,
    secret: [u8; 16],
    random: Pcg64,
    members: HashMap<Id, Member>,
    attempts: Attempts,
    /// The tasks that have not been looked at yet.
    fresh: Shuffle,
    /// Tasks that were too expensive for whoever drew them, by the bits of their cost.
    set_aside: BTreeSet<(u64, u64)>,
    /// Tasks that have been handed out, and need one more volunteer.
    needy: IndexSet<u64>,
    /// Tasks that the server is to recount, in order.
    checks: IndexSet<u64>,
    /// No task of the shard before this one is open.
    first_open: u64,
    /// The total, once it is known, and the ledger's number of rulings then.
    total: Cell<Option<(usize, u128)>>,
    /// The latest time passed in. It never goes back.
    now: u64,
    /// The database's revision and the ledger's number of rulings, when they were last looked at.
    seen: (i64, usize),
    /// The progress at times over the last hour.
    history: VecDeque<(u64, f64)>,
}

struct Member {
    volunteer: Volunteer,
    /// The ledger has withdrawn them.
    dropped: bool,
    last_heard: Option<u64>,
}

impl Coordinator {
    /// Takes up where the ledger, which must be the whole one, and the database left off.
    pub fn new(ledger: Ledger, database: Database, settings: Settings, now: u64) -> Result<Self, Error> {
        let campaign = ledger.campaign().clone();
        let mut coordinator = Self {
            writer: Writer::new(&campaign),
            scope: Scope::new(campaign.plan(), settings.shard),
            secret: database.secret()?,
            random: Pcg64::seed_from_u64(settings.seed),
            members: HashMap::new(),
            attempts: Attempts::load(&database)?,
            fresh: Shuffle::new(0, 0),
            set_aside: BTreeSet::new(),
            needy: IndexSet::new(),
            checks: IndexSet::new(),
            first_open: 0,
            total: Cell::new(None),
            now,
            seen: (-1, usize::MAX),
            history: VecDeque::new(),
            settings,
            ledger,
            database,
        };
        coordinator.step(now, Self::judge_all)?;
        Ok(coordinator)
    }

    /// The accepted results.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Whether every task of the shard has its result, and no recount is due.
    pub fn is_finished(&mut self) -> bool {
        let tasks = self.ledger.campaign().plan().len();
        let open = (self.first_open..tasks).find(|&task| self.is_open(task) && self.scope.covers(task));
        self.first_open = open.unwrap_or(tasks);
        open.is_none() && self.checks.is_empty()
    }

    /// Signs up a new volunteer.
    pub fn register(&mut self, name: &str, now: u64) -> Result<Welcome, Error> {
        if !self.settings.open {
            return Err(Error::Forbidden(
                "this campaign is by invitation: ask the organiser for a token".into(),
            ));
        }
        if self.members.len() >= MAX_VOLUNTEERS {
            return Err(Error::Full(format!(
                "this campaign has {MAX_VOLUNTEERS} volunteers, which is the limit"
            )));
        }
        self.step(now, |this| {
            let (volunteer, token) = this.database.add_volunteer(name, false)?;
            let welcome = Welcome { id: volunteer.id, name: volunteer.name.clone(), token };
            this.members.insert(volunteer.id, Member { volunteer, dropped: false, last_heard: Some(now) });
            Ok(welcome)
        })
    }

    /// Whose token this is, if they may take part.
    pub fn identify(&mut self, token: &str, now: u64) -> Result<Me, Error> {
        self.step(now, |this| this.admit(token).map(|id| this.me(id)))
    }

    /// Takes in what other processes have recorded. This looks at every file of the campaign.
    pub fn refresh(&mut self, now: u64) -> Result<(), Error> {
        let has_news = self.ledger.refresh(&CancelToken::new())?;
        self.step(now, |this| {
            if has_news {
                let recorded = |&task: &u64| !this.is_open(task);
                for task in this.attempts.tasks_from(0).filter(recorded).collect::<BTreeSet<_>>() {
                    this.judge(task)?;
                }
            }
            for (task, id) in this.attempts.expiring(0, now.saturating_sub(GRACE)) {
                this.attempts.remove(&this.database, task, id)?;
            }
            this.note_progress();
            Ok(())
        })
    }

    /// Makes the accepted results survive a power cut too.
    pub fn save(&mut self) -> Result<(), Error> {
        Ok(self.writer.save()?)
    }

    /// Brings the state up to `now`, and makes a change, in one transaction. A change that is refused must
    /// have changed nothing.
    fn step<T>(&mut self, now: u64, change: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.database.execute("BEGIN IMMEDIATE", [])?;
        let outcome = self.catch_up(now).and_then(|()| change(self));
        if let Err(Error::Fatal(_)) = outcome {
            let _ = self.database.execute("ROLLBACK", []);
        } else {
            self.database.execute("COMMIT", [])?;
        }
        outcome
    }

    fn catch_up(&mut self, now: u64) -> Result<(), Error> {
        let before = self.now;
        self.now = now.max(before);
        let seen = (self.database.revision()?, self.ledger.rulings());
        let (revision, rulings) = std::mem::replace(&mut self.seen, seen);
        if rulings != seen.1 {
            // Tasks that were done may be missing again.
            self.first_open = 0;
            self.fresh = Shuffle::new(self.ledger.campaign().plan().len(), self.random.next_u64());
        }
        if (revision, rulings) != seen {
            self.review_members()?;
        }
        for (task, _) in self.attempts.expiring(before, self.now) {
            self.offer(task);
        }
        Ok(())
    }

    /// Reads the volunteers again, and forgets the attempts of those who may no longer take part.
    fn review_members(&mut self) -> Result<(), Error> {
        let mut touched = BTreeSet::new();
        for volunteer in self.database.volunteers()? {
            let (id, dropped) = (volunteer.id, self.ledger.withdrawn_hosts().contains(&volunteer.host()));
            let (known, banned) = (self.members.get(&id), dropped || volunteer.revoked);
            if banned || known.is_some_and(|known| known.volunteer.trusted != volunteer.trusted) {
                for task in self.attempts.of_volunteer(id).clone().into_iter().flatten() {
                    touched.insert(task);
                    if banned {
                        self.attempts.remove(&self.database, task, id)?;
                    }
                }
            }
            let last_heard = known.and_then(|known| known.last_heard).filter(|_| !banned);
            self.members.insert(id, Member { volunteer, dropped, last_heard });
        }
        touched.into_iter().try_for_each(|task| self.judge(task))
    }

    fn judge_all(&mut self) -> Result<(), Error> {
        self.attempts.tasks_from(0).collect::<BTreeSet<_>>().into_iter().try_for_each(|task| self.judge(task))
    }

    fn admit(&mut self, token: &str) -> Result<Id, Error> {
        let id = self.database.owner_of(token)?;
        let member = self.members.get_mut(&id).ok_or(Error::UnknownToken)?;
        member.volunteer.check_standing(member.dropped)?;
        member.last_heard = Some(self.now);
        Ok(id)
    }

    fn me(&self, id: Id) -> Me {
        let Volunteer { ref name, trusted, accepted, .. } = self.members[&id].volunteer;
        Me {
            id,
            name: name.clone(),
            trusted,
            accepted,
            awaiting: self.attempts.of_volunteer(id)[1].len() as u64,
        }
    }

    /// Whether this volunteer's word is enough. In a `--twice` plan nobody's is.
    fn suffices(&self, id: Id) -> bool {
        self.members[&id].volunteer.trusted && !self.ledger.campaign().twice()
    }
}
