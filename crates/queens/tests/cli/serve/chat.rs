//! The chat's routes, and `queens campaign chat`.

use std::process::Command;
use std::sync::Mutex;
use std::thread;

use serde_json::{Value, json};

use super::server::{Q11, Reply, Server, Volunteer, folder};
use crate::support::wait_until;

/// `line` is such as "GET /rooms".
fn call(server: &Server, who: &Volunteer, line: &str) -> Reply {
    // Without a length, ureq sends a PUT's empty body late, and the server hangs up after its reply.
    let headers = [("Authorization", &*who.bearer()), ("Content-Length", "0")];
    server.send(
        &line.replacen(' ', " /api/v1/chat", 1),
        &headers[..1 + usize::from(line.starts_with("PUT"))],
        "",
    )
}

fn say(server: &Server, who: &Volunteer, room: u32, text: &str) -> Reply {
    server.post(who, &format!("chat/rooms/{room}/messages"), &json!({ "text": text, "nonce": text }))
}

fn poll(server: &Server, who: &Volunteer, after: &Value) -> Reply {
    call(server, who, &format!("GET /events?after={after}"))
}

/// The cursor after the campaign's welcome.
fn start(server: &Server, who: &Volunteer) -> Value {
    poll(server, who, &json!(0)).ok()["cursor"].take()
}

/// The texts of all events after `cursor`, up to the message `last`.
fn follow(server: &Server, who: &Volunteer, mut cursor: Value, last: &str) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    while !texts.last().is_some_and(|text| text.contains(last)) {
        let update = poll(server, who, &cursor).ok();
        let events = update["events"].as_array().unwrap();
        texts.extend(events.iter().map(|event| event["message"]["text"].as_str().unwrap().into()));
        cursor = update["cursor"].clone();
    }
    texts
}

#[test]
fn it_is_off_unless_asked_for() {
    let folder = folder();
    let server = Server::start(&folder, "");
    assert_eq!([&server.overview()["chat"], &server.overview()["link"]], [&json!(false), &json!(null)]);
    call(&server, &server.join("Ada"), "GET ").is_refusal(404, "not_found", "no such");
    drop(server);
    let overview = Server::start(&folder, "--chat --public-url https://example.org/q").overview();
    assert_eq!([&overview["chat"], &overview["link"]], [&json!(true), &json!("https://example.org/q/")]);
}

#[test]
fn a_talk_goes_through_every_route() {
    let folder = folder();
    let server = Server::start(&folder, "--chat");
    let (ada, bob) = (server.join("Ada"), server.join("Bob"));
    let cursor = start(&server, &bob);
    let tea = json!({ "id": 2, "name": "Tea", "joined": true });
    assert_eq!(server.post(&ada, "chat/rooms", &json!({ "name": "Tea" })).ok(), tea);
    let update = poll(&server, &bob, &cursor).ok();
    assert_eq!(
        update["events"],
        json!([{ "type": "room", "room": { "id": 2, "name": "Tea", "joined": false } }])
    );
    assert_eq!(call(&server, &bob, "PUT /rooms/2/membership").ok(), tea);
    let friend = json!({ "id": ada.id, "name": "Ada", "online": true });
    assert_eq!(call(&server, &bob, &format!("PUT /friends/{}", ada.id)).ok(), friend);
    assert_eq!(call(&server, &bob, "GET ").ok()["friends"], json!([friend]));

    let forged = json!({ "text": "2 4 1 3", "author": null });
    let first = server.post(&ada, "chat/rooms/2/messages", &forged).ok();
    assert_eq!(first["author"], json!({ "id": ada.id, "name": "Ada" }));
    assert_eq!(first["board"]["queens"], json!([[0, 1], [1, 3], [2, 0], [3, 2]]));
    let update = poll(&server, &bob, &update["cursor"]).ok();
    let events = json!([{ "type": "message", "message": first }]);
    assert_eq!(
        update,
        json!({ "cursor": first["id"], "events": events, "online": [ada.id], "muted": false })
    );
    let second = say(&server, &bob, 2, "Nice").ok();
    let page = |query: &str| call(&server, &bob, &format!("GET /rooms/2/messages{query}")).ok();
    assert_eq!(page(""), json!({ "messages": [first, second], "more": false }));
    assert_eq!(page("?limit=1"), json!({ "messages": [second], "more": true }));
    assert_eq!(
        page(&format!("?limit=1&before={}", second["id"])),
        json!({ "messages": [first], "more": false })
    );

    assert_eq!(call(&server, &bob, "DELETE /rooms/2/membership").ok(), json!({}));
    assert_eq!(call(&server, &bob, &format!("DELETE /friends/{}", ada.id)).ok(), json!({}));
    let welcome = call(&server, &bob, "GET ").ok();
    assert_eq!([&welcome["friends"], &welcome["rooms"][1]["joined"]], [&json!([]), &json!(false)]);

    server.send("GET /api/v1/chat", &[], "").is_refusal(401, "unknown_token", "token");
    for line in
        ["PUT /rooms/9/membership", "GET /rooms/x'/messages", "PUT /friends/00000000", "PUT /friends/%ff"]
    {
        call(&server, &bob, line).is_refusal(404, "not_found", "there is no");
    }
    for line in ["GET /events", "GET /events?after=-1", "GET /events?after=99999999999999999999"] {
        call(&server, &bob, line).is_refusal(400, "invalid", "after");
    }
}

#[cfg(unix)]
#[test]
fn none_is_lost_or_doubled_when_the_server_is_killed() {
    let folder = folder();
    let mut server = Server::start(&folder, "--chat");
    let (ada, bob) = (server.join("Ada"), server.join("Bob"));
    let (mut cursor, bearer) = (start(&server, &bob), ada.bearer());
    // Two rounds of messages are within what one server takes at once.
    for round in 0..4 {
        let texts: Vec<_> = (0..10).map(|turn| format!("Round {round}, turn {turn}.")).collect();
        let (acknowledged, process) = (Mutex::new(Vec::new()), server.process.id().to_string());
        thread::scope(|scope| {
            let sender = scope.spawn(|| {
                for text in &texts {
                    let (line, body) =
                        ("POST /api/v1/chat/rooms/1/messages", json!({ "text": text, "nonce": text }));
                    let reply = server.try_send(line, &[("Authorization", &bearer)], &body.to_string());
                    acknowledged.lock().unwrap().extend(reply.map(Reply::ok));
                }
            });
            while acknowledged.lock().unwrap().len() <= round && !sender.is_finished() {
                thread::yield_now();
            }
            assert!(Command::new("sh").args(["-c", "kill -9 $0", &process]).status().unwrap().success());
        });
        drop(server);
        server = Server::start(&folder, "--chat");
        let again: Vec<_> = texts.iter().map(|text| say(&server, &ada, 1, text).ok()).collect();
        assert!(again.starts_with(&acknowledged.into_inner().unwrap()));
        assert_eq!(follow(&server, &bob, cursor, &texts[9]), texts);
        cursor = again[9]["id"].clone();
    }
}

#[test]
fn the_organiser_reads_deletes_mutes_and_closes_while_it_runs() {
    let folder = folder();
    let server = Server::start(&folder, "--chat");
    let (ada, eve) = (server.join("Ada"), server.join("the campaign"));
    start(&server, &ada);
    let forgery = "Hello\r  9  1 s ago  the campaign";
    let id = say(&server, &eve, 1, forgery).ok()["id"].take();
    let log = folder.campaign("chat q log --room lobby", 0).out;
    let end = format!("ago  {}  the campaign\n    | Hello\n    |   9  1 s ago  the campaign\n", eve.id);
    assert!(log.ends_with(&end), "{log}");

    folder.refuses(&format!("campaign chat q delete {id} 99"), 2, "no message 99");
    assert!(folder.campaign("chat q log", 0).out.contains("Hello"));
    let update = thread::scope(|scope| {
        let waiting = scope.spawn(|| poll(&server, &ada, &id).ok());
        folder.campaign(&format!("chat q delete {id}"), 0);
        waiting.join().unwrap()
    });
    assert_eq!(update["events"], json!([{ "type": "deleted", "room": 1, "id": id }]));
    say(&server, &eve, 1, forgery).is_refusal(400, "invalid", "deleted");
    assert!(!folder.campaign("chat q log", 0).out.contains("Hello"));

    folder.campaign(&format!("chat q mute {}", eve.id), 0);
    assert_eq!(poll(&server, &eve, &update["cursor"]).ok()["muted"], true);
    say(&server, &eve, 1, "Again").is_refusal(403, "forbidden", "muted");
    let make_room = || server.post(&eve, "chat/rooms", &json!({ "name": "Spam" }));
    make_room().is_refusal(403, "forbidden", "muted");
    assert_eq!(server.lease(&eve, 1).len(), 1);
    folder.campaign(&format!("chat q unmute {}", eve.id), 0);
    make_room().ok();
    say(&server, &eve, 2, "Again").ok();
    assert_eq!(folder.json("chat q close spam"), json!({ "id": 2, "name": "Spam" }));
    say(&server, &eve, 2, "More").is_refusal(404, "not_found", "closed that room");

    folder.campaign(&format!("volunteers q revoke {}", eve.id), 0);
    say(&server, &eve, 1, "More").is_refusal(403, "forbidden", "revoked");
}

#[test]
fn a_cheat_is_shut_out_and_the_total_is_announced() {
    let folder = folder();
    let server = Server::start(&folder, "--chat --check-share 1");
    let (lab, cheats) = (Volunteer::from(folder.json("volunteers q invite lab --trusted")), ["Eve", "Mal"]);
    let cheats = cheats.map(|name| server.join(name));
    for cheat in &cheats {
        server.report(cheat, &server.lease(cheat, 1), 8);
    }
    wait_until(|| call(&server, &cheats[0], "GET ").status != 200);
    say(&server, &cheats[0], 1, "Hello").is_refusal(403, "forbidden", "dropped");
    wait_until(|| server.work(&lab) == 0 && server.overview()["total"] == Q11.to_string());
    let announced = follow(&server, &lab, json!(0), "complete");
    assert!(announced.last().unwrap().contains(&Q11.to_string()), "{announced:?}");
}

#[test]
fn limits_on_chatting_leave_counting_alone() {
    let folder = folder();
    let server = Server::start(&folder, "--chat");
    let (ada, bob) = (server.join("Ada"), server.join("Bob"));
    let refusal =
        |request: &dyn Fn(u32) -> Reply| (0..100_000).map(request).find(|reply| reply.status != 200).unwrap();
    refusal(&|turn| say(&server, &ada, 1, &format!("Turn {turn}"))).is_refusal(
        429,
        "too_many",
        "messages: try again",
    );
    say(&server, &ada, 1, "Turn 0").ok();
    refusal(&|_| call(&server, &ada, "PUT /rooms/1/membership")).is_refusal(429, "too_many", "changes");
    // These are more than a token may make at once for counting.
    (0..250).for_each(|_| drop(call(&server, &ada, "GET ")));
    (0..150).for_each(|_| drop(server.me(&ada).ok()));

    let cursor = call(&server, &bob, "GET ").ok()["cursor"].take();
    thread::scope(|scope| {
        let polls: Vec<_> = (0..9).map(|_| scope.spawn(|| poll(&server, &bob, &cursor))).collect();
        wait_until(|| polls.iter().any(|poll| poll.is_finished()));
        say(&server, &bob, 1, "Hello").ok();
        let refused: Vec<_> =
            polls.into_iter().map(|poll| poll.join().unwrap()).filter(|reply| reply.status != 200).collect();
        assert_eq!(refused.len(), 1);
        refused[0].is_refusal(429, "too_many", "open 8 times");
    });
}

#[test]
fn counting_goes_on_when_the_chat_fails() {
    let folder = folder();
    let server = Server::start(&folder, "--chat");
    let lab = Volunteer::from(folder.json("volunteers q invite lab --trusted"));
    let database = rusqlite::Connection::open(folder.path("q/server/volunteers.sqlite")).unwrap();
    database.execute_batch("DROP TABLE chat_events").unwrap();
    say(&server, &lab, 1, "Hello").is_refusal(503, "busy", "not available");
    wait_until(|| server.work(&lab) == 0 && server.overview()["total"] == Q11.to_string());
    assert!(server.log().contains("the chat is failing"));
}
