//! The threads that compute the tasks in hand. They go on while the server is away.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use queens::{CancelToken, Error};
use queens_count::colour_split::{Engine, Halt, Plan, self_test};
use queens_volunteer::protocol::TaskResult;

/// A result, and what it was computed with.
pub struct Finished {
    pub kernel: String,
    pub result: TaskResult,
}

pub struct Crew {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

struct Shared {
    plan: Plan,
    stop: CancelToken,
    table: Mutex<Table>,
    news: Condvar,
}

#[derive(Default)]
struct Table {
    /// The tasks that are queued or under way, each with the means to stop it.
    unfinished: BTreeMap<u64, CancelToken>,
    queue: VecDeque<(u64, CancelToken)>,
    finished: Vec<Finished>,
    failure: Option<String>,
}

impl Crew {
    /// No thread starts unless every engine passes the self-test.
    pub fn start(plan: Plan, mut engines: Vec<Box<dyn Engine>>, cancel: &CancelToken) -> Result<Self, Error> {
        engines.iter_mut().try_for_each(|engine| self_test(engine.as_mut(), plan.join(), cancel))?;
        let shared = Shared { plan, stop: cancel.child(), table: Mutex::default(), news: Condvar::new() };
        let mut crew = Self { shared: Arc::new(shared), threads: Vec::new() };
        for mut engine in engines {
            let shared = Arc::clone(&crew.shared);
            let thread = std::thread::Builder::new().spawn(move || shared.labour(engine.as_mut()));
            crew.threads
                .push(thread.map_err(|error| Error::Machine(format!("could not start a thread: {error}")))?);
        }
        Ok(crew)
    }

    pub fn size(&self) -> usize {
        self.threads.len()
    }

    /// Queues a task, unless it is in hand already. Refuses one that the plan lacks.
    pub fn assign(&self, task: u64) -> Result<(), Error> {
        let (tasks, mut table) = (self.shared.plan.len(), self.shared.table());
        if task >= tasks {
            return Err(Error::Invalid(format!(
                "the server gave out task {task} of a plan of {tasks} tasks"
            )));
        } else if let Entry::Vacant(place) = table.unfinished.entry(task) {
            let wanted = self.shared.stop.child();
            place.insert(wanted.clone());
            table.queue.push_back((task, wanted));
            self.shared.news.notify_one();
        }
        Ok(())
    }

    pub fn abandon(&self, task: u64) {
        self.shared.table().unfinished.remove(&task).inspect(CancelToken::cancel);
    }

    /// The results since the last call, and the tasks that are still to come.
    pub fn collect(&self) -> (Vec<Finished>, Vec<u64>) {
        let mut table = self.shared.table();
        (std::mem::take(&mut table.finished), table.unfinished.keys().copied().collect())
    }

    /// Fails once the crew cannot go on.
    pub fn check(&self) -> Result<(), Error> {
        let lost_one = self.threads.iter().any(JoinHandle::is_finished);
        match self.shared.table().failure.clone() {
            Some(reason) => Err(Error::Machine(reason)),
            None if self.shared.stop.is_cancelled() => Err(Error::Cancelled),
            None if lost_one => Err(Error::Machine("a thread has crashed".into())),
            None => Ok(()),
        }
    }

    /// Ends the threads. What they have finished can still be collected.
    pub fn dismiss(&mut self) {
        // Under the lock, no thread is between its look at the flag and its wait.
        let table = self.shared.table();
        self.shared.stop.cancel();
        drop(table);
        self.shared.news.notify_all();
        // A panic has been printed already.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.dismiss();
    }
}

impl Shared {
    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self) -> Option<(u64, CancelToken)> {
        let idle = |table: &mut Table| table.queue.is_empty() && !self.stop.is_cancelled();
        let mut table = self.news.wait_while(self.table(), idle).unwrap_or_else(PoisonError::into_inner);
        table.queue.pop_front().filter(|_| !self.stop.is_cancelled())
    }

    fn labour(&self, engine: &mut dyn Engine) {
        while let Some((task, wanted)) = self.next() {
            if wanted.is_cancelled() {
                continue;
            }
            let start = Instant::now();
            match engine.compute(&self.plan.task(task), &wanted) {
                Ok(subtotals) => {
                    let subtotals = subtotals.iter().map(u128::to_string).collect();
                    let result = TaskResult { task, subtotals, seconds: start.elapsed().as_secs_f64() };
                    let mut table = self.table();
                    table.unfinished.remove(&task).inspect(CancelToken::cancel);
                    table.finished.push(Finished { kernel: engine.name().into(), result });
                }
                Err(Halt::Cancelled(_)) => {}
                Err(Halt::Failed(reason)) => {
                    self.table().failure.get_or_insert(reason);
                    self.stop.cancel();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use queens::Kernel;
    use queens_count::Size;
    use queens_count::colour_split::{Task, Worker};

    use super::*;

    struct Faulty;

    impl Engine for Faulty {
        fn name(&self) -> &str {
            "faulty"
        }

        fn compute(&mut self, _: &Task<'_>, _: &CancelToken) -> Result<Vec<u128>, Halt> {
            Ok(vec![1])
        }
    }

    #[test]
    fn one_faulty_engine_is_a_failure_of_the_machine() {
        let sound = Worker::new(Kernel::best(), 16 << 20).unwrap();
        let plan = Plan::for_campaign(Size::new(8).unwrap(), queens::Join::Tree);
        let crew = Crew::start(plan, vec![Box::new(sound), Box::new(Faulty)], &CancelToken::new());
        assert!(matches!(crew, Err(Error::Machine(reason)) if reason.contains("self-test failed: faulty")));
    }
}
