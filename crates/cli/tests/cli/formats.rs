//! CSV, JSON and SVG, read back by their own parsers.

use serde_json::{Value, json};

use crate::Desk;

const LABELS: [&str; 5] = ["=1+1", "\"a,b\"", "<b>&", "\u{1b}[2J", "_"];

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn csv_rows(text: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn json_lines_tell_the_three_outcomes_apart() {
    let lines =
        Desk::new().out("query eight --max-depth 4 --ids --format jsonl", "a 283104765\nb 283164705\nc 213804765");
    let wanted = [
        json!({"id": "a", "board": "283104765", "status": "solved", "distance": 4}),
        json!({"id": "b", "board": "283164705", "status": "beyond", "distance": null}),
        json!({"id": "c", "board": "213804765", "status": "unsolvable", "distance": null}),
    ];
    assert_eq!(json_lines(&lines), wanted);
    assert_eq!(json_lines(&Desk::new().out("solve eight --format jsonl", "283104765"))[0]["path"], json!([1, 0, 3, 4]));
}

#[test]
fn labels_names_and_ids_stay_text_in_every_output() {
    let desk = Desk::new();
    let goal = json!(LABELS.join(" "));
    desk.write("p.toml", format!("name = \"</title>\\u001b\"\ngoal = {goal}\nblank = '_'\nmoves = [[0, 1], [0, 2]]"));
    let input = format!("=id\u{1b} {}", [0, 1, 2, 4, 3].map(|at| LABELS[at]).join(" "));
    for command in ["query", "solve", "hint", "count", "grade --moves 4", "export", "sample"] {
        let ids = if ["export", "sample"].contains(&command) { "" } else { " --ids" };
        let [plain, csv, jsonl] = ["plain", "csv", "jsonl"]
            .map(|format| desk.out(&format!("{command} p.toml{ids} --format {format}"), &*input));
        assert!(![&plain, &csv, &jsonl].iter().any(|out| out.contains('\u{1b}')), "{command}");
        for row in csv_rows(&csv) {
            assert!(
                row.iter().all(|field| !field.starts_with('=')) && row.iter().any(|field| field.contains(LABELS[1]))
            );
        }
        for line in json_lines(&jsonl) {
            assert!(LABELS.iter().all(|label| line["board"].as_str().unwrap().contains(label)));
        }
    }
    for command in ["info p.toml", "info p.toml --format json", "solve p.toml --ids --show --svg p.svg", "tables"] {
        assert!(!desk.out(command, &*input).contains('\u{1b}'), "{command}");
    }
    let svg = std::fs::read_to_string(desk.path("p.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(LABELS[..3].iter().all(|label| svg.descendants().any(|node| node.text() == Some(label))));

    // What is printed can be read again.
    assert_eq!(desk.out("query p.toml", desk.out("sample p.toml --distance 3", "")), "3\n");
}

#[test]
fn labels_stay_text_as_moves() {
    let desk = Desk::new();
    desk.write("p.toml", format!("goal = {}\nblank = '_'\nmoves = 'slide'", json!(LABELS.join(" "))));
    let board = [4, 0, 1, 2, 3].map(|at| LABELS[at]).join(" ");
    let out = |command: &str| desk.out(&format!("{command} p.toml --notation label"), &*board);
    let moves = "=1+1 \"a,b\" <b>& \\u{1b}[2J";
    assert_eq!(out("solve"), format!("{moves}\n"));
    assert_eq!(csv_rows(&out("solve --format csv"))[0][2], format!("'{moves}"));
    assert_eq!(&csv_rows(&out("hint --format csv"))[0][1], "'=1+1");
    assert_eq!(json_lines(&out("hint --format jsonl"))[0]["move"], "=1+1");
    assert!(out(&format!("grade --moves {}", moves.replace(' ', "␣"))).starts_with("legal; solved"));
    assert!(!out("solve --show --svg p.svg").contains('\u{1b}'));
    let svg = std::fs::read_to_string(desk.path("p.svg")).unwrap();
    assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("3: <b>&")));
}

#[test]
fn export_lists_what_info_counts() {
    let desk = Desk::new();
    let mut histogram = [0; 9];
    for row in csv_rows(&desk.out("export knights --max-depth 8", "")) {
        histogram[row[1].parse::<usize>().unwrap()] += 1;
    }
    assert_eq!(json_lines(&desk.out("info knights --max-depth 8 --format json", ""))[0]["histogram"], json!(histogram));
}
