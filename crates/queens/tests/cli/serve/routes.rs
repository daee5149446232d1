//! What each route answers, and what it refuses.

use serde_json::json;

use super::server::{Server, Volunteer, folder};

#[test]
fn a_task_goes_through_every_route() {
    let folder = folder();
    let server = Server::start(&folder, "--check-share 0 --lease-seconds 600");
    assert_eq!(server.url, format!("http://127.0.0.1:{}/", server.port));
    let overview = server.overview();
    assert_eq!([&overview["n"], &overview["done"], &overview["open"]], [&json!(11), &json!(0), &json!(true)]);

    let (ada, bob) = (server.join(" Ada  L "), server.join("Bob"));
    let leases = server.post(&ada, "leases", &json!({ "count": 1 })).ok();
    assert_eq!([&leases["lease_seconds"], &leases["shortage"]], [&json!(600.0), &json!(null)]);
    let task = leases["leases"][0]["task"].as_u64().unwrap();
    assert_eq!(server.report(&bob, &[task], 0), json!(["ignored"]));
    assert_eq!(server.report(&ada, &[task, task], 0), json!(["awaiting", "awaiting"]));
    assert_eq!(server.lease(&bob, 1), [task]);
    assert_eq!(server.report(&bob, &[task, task], 0), json!(["accepted", "accepted"]));
    let me = json!({ "id": ada.id, "name": "Ada L", "trusted": false, "accepted": 1, "awaiting": 0 });
    assert_eq!(server.me(&ada).ok(), me);
    let renewal = json!({ "count": 0, "holding": [task, u64::MAX] });
    assert_eq!(server.post(&ada, "leases", &renewal).ok()["drop"], renewal["holding"]);
    assert_eq!(folder.recorded("q"), [task]);
}

#[test]
fn the_page_is_served_and_nothing_of_the_viewer() {
    let folder = folder();
    let server = Server::start(&folder, "");
    for (path, media_type) in [
        ("/", "text/html"),
        ("/volunteer/engine/worker.js", "text/javascript"),
        ("/volunteer/engine/queens.wasm", "application/wasm"),
    ] {
        let reply = server.send(&format!("GET {path}"), &[], "");
        assert!(reply.headers["content-type"].to_str().unwrap().starts_with(media_type), "{path}");
        assert!(reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
    }
    for path in [
        "/index.html",
        "/viewer/main.js",
        "/shared/../viewer/main.js",
        "/../Cargo.toml",
        "/plan.txt",
        "/server/volunteers.sqlite",
        "/api/v2/campaign",
    ] {
        server.send(&format!("GET {path}"), &[], "").is_refusal(404, "not_found", "no such");
    }
    for route in
        ["complete", "count", "estimate", "explain", "read", "solution", "split", "trace", "version", "write"]
    {
        server.send(&format!("POST /api/v1/{route}"), &[], r#"{"n":8}"#).is_refusal(
            404,
            "not_found",
            "no such",
        );
    }
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let folder = folder();
    let server = Server::start(&folder, "");
    let (ada, stranger) = (server.join("Ada"), Volunteer { id: String::new(), token: "0".repeat(32) });
    for line in ["GET /api/v1/me", "POST /api/v1/leases", "POST /api/v1/results"] {
        server.send(line, &[], "").is_refusal(401, "unknown_token", "token");
        server.send(line, &[("Authorization", &ada.token)], "").is_refusal(401, "unknown_token", "token");
    }
    server.me(&stranger).is_refusal(401, "unknown_token", "token");
    server.post(&stranger, "leases", &json!({ "count": 1 })).is_refusal(401, "unknown_token", "token");
    server.post(&stranger, "results", &server.results(&[0], 0)).is_refusal(401, "unknown_token", "token");

    server.send("GET /api/v1/leases", &[], "").is_refusal(400, "invalid", "method");
    server.send("POST /api/v1/volunteers", &[], "").is_refusal(400, "invalid", "Content-Type");
    server.send("POST /api/v1/volunteers", &[], "{").is_refusal(400, "invalid", "JSON");
    server.send("POST /api/v1/volunteers", &[], &"[".repeat(100_000)).is_refusal(400, "invalid", "JSON");
    server.apply(&"a".repeat(41), &[]).is_refusal(400, "invalid", "40 characters");
    server.post(&ada, "leases", &json!({ "count": -1 })).is_refusal(400, "invalid", "count");

    let tasks = server.lease(&ada, 2);
    for (place, value, cause) in [
        ("/fingerprint", json!("0123456789abcdef"), "another campaign"),
        ("/kernel", json!("k".repeat(101)), "100 bytes"),
        ("/results/1/task", json!(u64::MAX), "task"),
        ("/results/1/subtotals", json!([]), "subtotals"),
        ("/results/1/subtotals/0", json!(u128::MAX.to_string()), "below 2^80"),
        ("/results/1/seconds", json!(-1), "seconds"),
    ] {
        let mut report = server.results(&tasks, 0);
        *report.pointer_mut(place).unwrap() = value;
        server.post(&ada, "results", &report).is_refusal(400, "invalid", cause);
    }
    assert_eq!(server.me(&ada).ok()["awaiting"], 0);
}

#[test]
fn the_host_header_must_be_one_that_the_server_knows() {
    let folder = folder();
    for (options, statuses) in [
        ("", [200, 403, 403]),
        ("--behind-proxy --public-url https://Queens.example/q11", [200, 200, 403]),
        ("--behind-proxy", [200, 200, 200]),
    ] {
        let server = Server::start(&folder, options);
        let status = |host| server.send("GET /api/v1/campaign", &[("Host", host)], "").status;
        assert_eq!(["localhost:9", "queens.example", "rebound.example"].map(status), statuses, "{options}");
        assert_eq!(server.url == "https://Queens.example/q11/", options.contains("--public-url"));
    }
}
