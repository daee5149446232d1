//! Limits on size, rate and time, and whose address counts behind a proxy.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use serde_json::json;

use super::server::{Reply, Server, folder};
use crate::folder::Folder;
use crate::support::wait_until;

fn connect(server: &Server) -> TcpStream {
    TcpStream::connect(("127.0.0.1", server.port)).unwrap()
}

/// All that the server says until it hangs up.
fn hear(mut stream: &TcpStream) -> String {
    let mut heard = Vec::new();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    assert_ne!(stream.read_to_end(&mut heard).map_err(|error| error.kind()), Err(ErrorKind::WouldBlock));
    String::from_utf8_lossy(&heard).into()
}

/// Sends requests in bursts, so that even a slow machine outruns the limit, until one is refused. Returns the statuses.
///
/// The server hangs up after a refusal. Any requests that it had not read by then would reset the connection, and lose
/// the last replies, so a burst is small enough for one read.
fn flood(server: &Server, line: &str, header: &str, most: usize) -> Vec<String> {
    const BURST: usize = 40;
    let head = format!("{line} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n");
    let requests = format!("{head}\r\n").repeat(BURST - 1) + &head + "Connection: close\r\n\r\n";
    let mut statuses: Vec<String> = Vec::new();
    while statuses.len() < most && statuses.last().is_none_or(|status| status == "200") {
        let mut stream = connect(server);
        stream.write_all(requests.as_bytes()).unwrap();
        statuses.extend(hear(&stream).split("HTTP/1.1 ").skip(1).map(|reply| reply[..3].into()));
    }
    statuses
}

/// Signs up until that is refused, which must be after a classroom's worth.
#[track_caller]
fn use_up_sign_ups(server: &Server, forwarded_for: impl Fn(usize) -> String) -> Reply {
    let replies = (0..300).map(|i| server.apply("pupil", &[("X-Forwarded-For", &forwarded_for(i))]));
    let (admitted, refusal) = replies.enumerate().find(|(_, reply)| reply.status != 200).unwrap();
    assert!(admitted >= 200);
    refusal
}

#[test]
fn sign_ups_are_limited_whatever_address_a_sender_claims() {
    let folder = folder();
    let server = Server::start(&folder, "");
    let refusal = use_up_sign_ups(&server, |i| format!("2001:db8:{i}::1"));
    refusal.is_refusal(429, "too_many", "sign-ups");
    assert!((1..=61).contains(&refusal.headers["retry-after"].to_str().unwrap().parse().unwrap()));
    let overview = server.overview();
    assert!(
        overview["online"].as_u64() >= Some(200) && overview["volunteers"].as_array().unwrap().len() == 50
    );
}

#[test]
fn behind_a_proxy_only_its_own_entry_counts_and_ipv6_by_the_64() {
    let folder = folder();
    let server = Server::start(&folder, "--behind-proxy");
    use_up_sign_ups(&server, |i| format!("2001:db8:{i}::1, 2001:db8:0:1::{i}"));
    server.apply("neighbour", &[("X-Forwarded-For", "2001:db8:0:2::1")]).ok();
    use_up_sign_ups(&server, |i| ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1:4000"][i % 3].into());
    server
        .apply("neighbour", &[("X-Forwarded-For", "192.0.2.1"), ("X-Forwarded-For", "::ffff:192.0.2.2")])
        .ok();
}

#[test]
fn requests_are_limited_for_each_token_and_each_address() {
    let folder = folder();
    let server = Server::start(&folder, "--behind-proxy");
    let (ada, bob) = (server.join("Ada"), server.join("Bob"));
    let statuses = flood(&server, "GET /api/v1/me", &format!("Authorization: {}", ada.bearer()), 1000);
    assert!(statuses[..200].iter().all(|status| status == "200") && statuses.contains(&"429".into()));
    server.me(&bob).ok();
    wait_until(|| server.me(&ada).status == 200);

    let statuses = flood(&server, "HEAD /shared/icon.svg", "X-Forwarded-For: 192.0.2.1", 20_000);
    assert!(statuses[..3000].iter().all(|status| status == "200") && statuses.contains(&"429".into()));
    server.send("GET /shared/icon.svg", &[("X-Forwarded-For", "192.0.2.2")], "").ok();
}

#[test]
fn bodies_and_leases_are_limited() {
    let folder = Folder::after(&["plan q 14 --tasks 600"]);
    let server = Server::start(&folder, "");
    let ada = server.join("Ada");
    assert_eq!(server.lease(&ada, u32::MAX).len(), 16);
    folder.campaign(&format!("volunteers q trust {}", ada.id), 0);
    assert_eq!(server.lease(&ada, u32::MAX).len(), 512 - 16);
    assert_eq!(server.post(&ada, "leases", &json!({ "count": 1 })).ok()["shortage"], "limit");
    let greedy = json!({ "count": 0, "holding": vec![0; 513] });
    server.post(&ada, "leases", &greedy).is_refusal(400, "invalid", "512");
    server.post(&ada, "results", &server.results(&[0; 513], 0)).is_refusal(400, "invalid", "512");

    let padded = |bytes: usize| format!(r#"{{"name":"a"{}}}"#, " ".repeat(bytes - 12));
    server.send("POST /api/v1/volunteers", &[], &padded(1 << 20)).ok();
    server.send("POST /api/v1/volunteers", &[], &padded((1 << 20) + 1)).is_refusal(413, "too_large", "1 MB");
}

#[test]
fn a_request_that_stalls_is_given_up_and_holds_nobody_up() {
    let folder = folder();
    let server = Server::start(&folder, "");
    let (mut in_head, mut in_body) = (connect(&server), connect(&server));
    let head = "POST /api/v1/volunteers HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
    in_head.write_all(head.as_bytes()).unwrap();
    write!(in_body, "{head}Content-Length: 100\r\n\r\n{{").unwrap();
    server.join("Ada");
    assert!(hear(&in_body).starts_with("HTTP/1.1 408"));
    assert!(!hear(&in_head).contains("200 OK"));
}

#[test]
fn one_address_cannot_use_up_the_open_files() {
    let (folder, mut shell) = (folder(), Command::new("sh"));
    let script = r#"ulimit -n 192 && exec "$0" campaign serve q --port 0 --json"#;
    shell.args(["-c", script, env!("CARGO_BIN_EXE_queens")]);
    let server = Server::run(&folder, shell);
    // That leaves room for 64 connections, and one address may have half.
    let held: Vec<_> = (0..32).map(|_| connect(&server)).collect();
    assert!(server.try_send("GET /", &[], "").is_err());
    drop(held);
    wait_until(|| server.try_send("GET /", &[], "").is_ok());
}

#[test]
fn no_body_is_read_for_a_made_up_token_and_unfinished_ones_have_a_budget() {
    use std::io::{BufRead, BufReader, Write};
    let folder = folder();
    let server = Server::start(&folder, "--chat");
    let begin = |route: &str, bearer: &str| {
        let mut stream = std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        let head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 1000000";
        write!(stream, "POST /api/v1/{route} HTTP/1.1\r\n{head}\r\nAuthorization: {bearer}\r\n\r\n").unwrap();
        stream
    };
    let status = |stream| BufReader::new(stream).lines().next().unwrap().unwrap()[9..12].to_owned();
    for route in ["results", "leases", "chat/rooms/1/messages"] {
        assert_eq!(status(begin(route, "Bearer made-up")), "401", "{route}");
    }
    let ada = server.join("Ada");
    let unfinished = [(); 3].map(|()| begin("results", &ada.bearer()));
    assert_eq!(server.lease(&ada, 1).len(), 1);
    let mut statuses = unfinished.map(status);
    statuses.sort();
    assert_eq!(statuses, ["408", "408", "503"]);
}
