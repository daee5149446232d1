//! `queens campaign join`, with the real server. `mock` has the servers that misbehave.

mod mock;

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::folder::Folder;
use crate::support::{Run, command, wait_until};

/// A command under way, whose output can be watched. It is killed when dropped.
struct Running {
    child: Child,
    output: TempDir,
}

impl Running {
    /// Unless the command says where tokens are kept, it starts with none.
    fn start(command: &mut Command) -> Self {
        let output = TempDir::new().unwrap();
        if command.get_envs().all(|(name, _)| name != "XDG_STATE_HOME") {
            command.env("XDG_STATE_HOME", output.path());
        }
        let file = |name| File::create(output.path().join(name)).unwrap();
        Self { child: command.stdout(file("out")).stderr(file("err")).spawn().unwrap(), output }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.output.path().join(name)).unwrap()
    }

    /// The rest of the line on standard error that holds these words, once there is one.
    #[track_caller]
    fn says(&self, words: &str) -> String {
        let rest = || Some(self.read("err").split_once(words)?.1.split_once('\n')?.0.to_owned());
        wait_until(|| rest().is_some());
        rest().unwrap()
    }

    fn signal(&self, signal: &str) {
        let script = format!("kill {signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    #[track_caller]
    fn ends(mut self, status: i32) -> Run {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let (out, err) = (self.read("out"), self.read("err"));
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{out}{err}");
        Run { status, out, err }
    }

    #[track_caller]
    fn refuses(self, status: i32, cause: &str) -> Run {
        let run = self.ends(status);
        assert!(run.out.is_empty() && run.err.contains(cause), "{}{}", run.out, run.err);
        run
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The server of the campaign `q`, and its URL.
fn serve(folder: &Folder, options: &str) -> (Running, String) {
    let server = Running::start(command(&format!("campaign serve q {options}")).current_dir(folder.path("")));
    wait_until(|| server.read("out").contains('\n'));
    let url = server.read("out").lines().next().unwrap().to_owned();
    (server, url)
}

fn join(args: &str) -> Running {
    Running::start(command(&format!("campaign join {args}")).env_remove("QUEENS_TOKEN"))
}

/// As the user whose files are in `folder`.
fn join_from(folder: &Folder, args: &str) -> Running {
    let mut command = command(&format!("campaign join {args} --threads 1"));
    Running::start(command.env_remove("QUEENS_TOKEN").env("XDG_STATE_HOME", folder.path("state")))
}

#[test]
fn a_lone_volunteer_is_told_and_a_second_one_finishes_the_count() {
    let folder = Folder::after(&["plan q 14 --tasks 300"]);
    let (_server, url) = serve(&folder, "--port 0");
    let ada = join(&format!("{url} --name Ada --threads 2"));
    ada.says("await a second opinion");
    ada.says("stands by");
    folder.refuses("campaign total q", 3, "incomplete");

    let bare = url.trim_start_matches("http://").trim_end_matches('/');
    let bob = join(&format!("{bare} --name Bob --threads 1 --kernel portable --json")).ends(0);
    let (bob, tasks): (Value, _) =
        (serde_json::from_str(&bob.out).unwrap(), folder.json("status q")["tasks"].clone());
    assert_eq!([&bob["count"], &bob["matches_published"]], [&json!("365596"), &json!(true)]);
    assert_eq!([&bob["sent"], &bob["volunteer"]["accepted"]], [&tasks; 2]);
    let ada = ada.ends(0);
    assert_eq!((ada.out.as_str(), ada.err.matches("second opinion").count()), ("365596\n", 1));
    assert_eq!(folder.total("q"), 365_596);
    assert!(
        folder.files("q/records").values().any(|text| text.contains("Bob@") && text.contains("/portable"))
    );

    let late = join(&url).ends(0);
    assert!(late.out == "365596\n" && !late.err.contains("Signed up"), "{}", late.err);
}

#[test]
fn volunteers_count_a_campaign_of_any_numbering() {
    for (board, count) in [
        ("15 --numbering 2", "2279184\n"),
        ("12 --block main-diagonals --numbering 3", "760\n"),
        ("12 --place b4 --numbering 4", "1275\n"),
        ("13 --torus", "4524\n"),
        ("10 --piece rook", "3628800\n"),
        ("12 --piece semiqueen", "4698655\n"),
        ("18 --symmetric half-turn", "18104\n"),
    ] {
        let folder = Folder::after(&[&format!("plan q {board}")]);
        let (_server, url) = serve(&folder, "--port 0 --check-share 0.5 --open");
        let _second_opinion = join(&format!("{url} --threads 1"));
        assert_eq!(join(&format!("{url} --threads 1 --kernel portable")).ends(0).out, count);
        folder.campaign("audit q --sample 8", 0);
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_gpu_says_that_it_cannot_do_a_puzzle_before_it_signs_up() {
    let folder = Folder::after(&["plan q 13 --torus"]);
    let (_server, url) = serve(&folder, "--port 0");
    let run = join(&format!("{url} --device gpu --adapter 0")).ends(2);
    assert!(
        run.err.contains("use the processor for n = 13 (queens on a torus)")
            && !run.err.contains("Signed up")
    );
}

#[cfg(feature = "gpu")]
#[test]
fn a_gpu_can_volunteer() {
    let folder = Folder::after(&["plan q 10 --numbering 2"]);
    let (_server, url) = serve(&folder, "--port 0");
    let _second_opinion = join(&format!("{url} --threads 1"));
    if crate::support::json("devices")["adapters"][0]["software"] == true {
        assert!(join(&format!("{url} --device gpu")).ends(4).err.contains("is software"));
    }
    assert_eq!(join(&format!("{url} --device gpu --adapter 0 --threads 2")).ends(0).out, "724\n");
    assert!(folder.files("q/records").values().any(|text| text.contains("/gpu-")));
}

#[test]
fn a_token_brings_the_same_volunteer_back_until_it_is_revoked() {
    let folder = Folder::after(&["plan q 12"]);
    let (_server, url) = serve(&folder, "--port 0");
    let first = join_from(&folder, &format!("{url} --name Ada"));
    let host = first.says("helping as ");
    first.says("stands by");
    first.signal("-INT");
    let (first, tokens) = (first.ends(130), folder.path("state/queens/tokens"));
    let file = fs::read_dir(&tokens).unwrap().next().unwrap().unwrap().path();
    assert_eq!([&tokens, &file].map(|path| path.metadata().unwrap().permissions().mode() & 0o077), [0, 0]);
    let kept: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let token = kept["token"].as_str().unwrap().to_owned();
    assert!(!(first.out + &first.err).contains(&token));

    let returning = join_from(&folder, &url);
    let inheriting =
        Running::start(command(&format!("campaign join {url} --threads 1")).env("QUEENS_TOKEN", &token));
    let invited = join(&format!("{url}#token={token} --threads 1"));
    let told = join(&format!("{url}#token=stale --token {token} --threads 1 --name Eve"));
    told.says("--name is not used");
    for again in [&returning, &inheriting, &invited, &told] {
        assert_eq!(again.says("helping as "), host);
    }
    join(&format!("{url} --token 0123")).refuses(2, "token");

    folder.campaign(&format!("volunteers q revoke {}", &host["Ada@".len()..][..8]), 0);
    for again in [returning, inheriting, invited, told] {
        assert!(!again.refuses(2, "revoked").err.contains(&token));
    }
    join_from(&folder, &url)
        .refuses(2, &format!("revoked this token. The token is from {}", tokens.display()));
    assert!(join_from(&folder, &format!("{url} --name Bob")).says("helping as ").starts_with("Bob@"));
}

#[test]
fn two_runs_at_once_are_two_volunteers() {
    let folder = Folder::after(&["plan q 10"]);
    let (_server, url) = serve(&folder, "--port 0");
    let first = join_from(&folder, &url);
    first.says("stands by");
    assert_eq!(join_from(&folder, &url).ends(0).out, "724\n");
}

#[test]
fn an_invitation_is_needed_only_once() {
    let folder = Folder::after(&["plan q 10"]);
    let (_server, url) = serve(&folder, "--port 0 --invite-only");
    let link = folder.json("volunteers q invite Ada")["link"].take();
    let first = join_from(&folder, link.as_str().unwrap());
    let host = first.says("helping as ");
    assert_eq!(join_from(&folder, &url).says("helping as "), host);
    drop(first);
    assert_eq!(join_from(&folder, &url).says("helping as "), host);
}

#[test]
fn work_goes_on_where_no_token_can_be_kept() {
    let folder = Folder::after(&["plan q 10"]);
    let (_server, url) = serve(&folder, "--port 0");
    fs::write(folder.path("state"), "").unwrap();
    let volunteer = join_from(&folder, &url);
    volunteer.says("the token cannot be kept");
    volunteer.says("await a second opinion");
}

#[test]
fn volunteers_outlast_a_killed_server() {
    let folder = Folder::after(&["plan q 15 --tasks 500"]);
    let (server, url) = serve(&folder, "--port 0 --lease-seconds 5");
    let ada = join(&format!("{url} --name Ada --threads 1"));
    ada.says("await a second opinion");
    drop(server);
    ada.says("Waiting for the server");
    let port = url.rsplit(':').next().unwrap().trim_end_matches('/');
    let _server = serve(&folder, &format!("--port {port} --lease-seconds 5"));
    let bob = join(&format!("{url} --name Bob --threads 1"));
    assert!(ada.ends(0).err.contains("The server answers again"));
    assert_eq!((bob.ends(0).out.as_str(), folder.total("q")), ("2279184\n", 2_279_184));
}

#[test]
fn the_end_of_a_shard_is_no_total() {
    let folder = Folder::after(&["plan q 12"]);
    let (_server, url) = serve(&folder, "--port 0 --shard 1/2");
    for volunteer in [join(&format!("{url} --threads 1")), join(&format!("{url} --threads 1"))] {
        volunteer.refuses(0, "this server's part is finished");
    }
    folder.campaign("work q --shard 0/2", 0);
    assert_eq!(folder.total("q"), 14_200);
}

#[test]
fn what_cannot_work_is_refused_with_the_cause() {
    let folder = Folder::after(&["plan q 12"]);
    let (_server, url) = serve(&folder, "--port 0 --invite-only");
    join(&url).refuses(2, "by invitation");
    join(&format!("{url} --memory 1M")).refuses(2, "memory is too little");
    join(&format!("{url} --threads 0")).refuses(2, "number of threads");
    join(&format!("{url} --name ...")).refuses(2, "a name needs a letter");
    join(&format!("{url} --token a:b")).refuses(2, "a token is");
    join(&format!("{url}elsewhere"))
        .refuses(2, &format!("found no campaign at {url}elsewhere/: the reply is 404"));
}

#[test]
fn a_wrong_address_fails_at_the_start() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    // It hangs up on everyone.
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for scheme in ["http", "https"] {
        join(&format!("{scheme}://{address}")).refuses(2, "found no campaign");
    }
}
