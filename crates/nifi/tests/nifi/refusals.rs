//! Files that cannot be read.

use headroom_flow::{MAX_COMPONENTS, MAX_DEPTH, ValueError};
use headroom_nifi::{ReadError, read_flow};
use headroom_text::Lang;
use serde_json::json;

use crate::support::{fixture, gzip};

fn refusal(bytes: impl AsRef<[u8]>) -> ReadError {
    let error = read_flow(bytes.as_ref()).unwrap_err();
    for lang in Lang::ALL {
        let message = error.message(lang);
        assert!(
            message.contains(' ') && !message.contains("{$"),
            "{message}"
        );
    }
    error
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    assert_eq!(refusal(" \n"), ReadError::Empty);
    assert_eq!(refusal("Dear diary"), ReadError::Unknown);
    assert_eq!(refusal(r#"{"name": "left-pad"}"#), ReadError::Unknown);
    assert_eq!(
        refusal("<!DOCTYPE html><html><p>Log in</html>"),
        ReadError::WebPage
    );
    assert_eq!(refusal(b"PK\x03\x04"), ReadError::BrokenZip);
    assert_eq!(refusal(b"Flows\0\0\0\x01<a/>"), ReadError::OldSnapshot);
    assert_eq!(refusal(b"\x1f\x8b\x08\0"), ReadError::BrokenGzip);
    assert_eq!(
        refusal(b"{\"flowContents\": {\"name\": \"\xc7\xe0\"}}"),
        ReadError::NotText
    );
    assert_eq!(refusal(fixture("orders.status.json")), ReadError::NotAFlow);
    assert!(matches!(
        refusal(r#"{"headroom": 1}"#),
        ReadError::Scenario(_)
    ));
}

#[test]
fn a_minifi_yaml_file_is_refused_by_that_name() {
    for text in [
        "MiNiFi Config Version: 3\nNiFi Properties Overrides:\n  nifi.queue.swap.threshold: 5\n",
        "\u{feff}# Licence\r\n---\r\nFlow Controller:\r\n  name: Edge\r\nProcessors: []\r\n",
    ] {
        assert_eq!(refusal(text), ReadError::MinifiYaml);
        assert_eq!(refusal(gzip(text)), ReadError::MinifiYaml);
    }
}

#[test]
fn a_slip_is_placed_by_line() {
    assert_eq!(
        refusal("{\n \"a\": 1,,\n}"),
        ReadError::Syntax {
            line: 2,
            column: 9,
            cut_short: false
        }
    );
    assert_eq!(
        refusal("<template>\n <a></b>\n</template>"),
        ReadError::Syntax {
            line: 2,
            column: 5,
            cut_short: false
        }
    );
}

#[test]
fn a_file_that_was_cut_short_is_never_half_read() {
    for name in ["orders.json", "orders.template.xml", "orders.flow.xml"] {
        let text = fixture(name);
        for end in (50..text.trim_end().len()).step_by(97) {
            let error = refusal(&text[..text.floor_char_boundary(end)]);
            assert!(
                matches!(
                    error,
                    ReadError::Syntax {
                        cut_short: true,
                        ..
                    }
                ),
                "{name} at {end}: {error:?}"
            );
        }
    }
}

#[test]
fn a_bad_value_is_placed_by_its_component() {
    assert_eq!(
        refusal(fixture("orders.flow.xml").replace("10 MB", "10 parsecs")),
        ReadError::Value {
            place: "Orders › orders".into(),
            field: "maxWorkQueueDataSize".into(),
            error: ValueError::SizeUnit
        }
    );
}

#[test]
fn groups_nest_to_the_limit_and_no_deeper() {
    let json = |depth| {
        format!(
            "{{\"flowContents\":{}{{}}{}}}",
            "{\"processGroups\":[".repeat(depth),
            "]}".repeat(depth)
        )
    };
    let xml = |depth| {
        format!(
            "<template><snippet>{}{}</snippet></template>",
            "<processGroups><contents>".repeat(depth),
            "</contents></processGroups>".repeat(depth)
        )
    };
    for nested in [&json as &dyn Fn(usize) -> String, &xml] {
        assert_eq!(
            read_flow(nested(MAX_DEPTH).as_bytes())
                .unwrap()
                .report
                .counts
                .groups,
            MAX_DEPTH
        );
        assert_eq!(refusal(nested(MAX_DEPTH + 1)), ReadError::TooDeep);
        assert_eq!(refusal(nested(100_000)), ReadError::TooDeep);
    }
}

#[test]
fn too_many_components_are_refused() {
    let funnels: Vec<_> = (0..=MAX_COMPONENTS)
        .map(|it| json!({ "identifier": it.to_string() }))
        .collect();
    assert_eq!(
        refusal(json!({ "funnels": funnels }).to_string()),
        ReadError::TooManyComponents
    );
}

#[test]
fn a_small_gzip_cannot_unpack_past_the_limit() {
    let bomb = gzip(&" ".repeat(1 << 20)).repeat(1_000);
    assert_eq!(refusal(bomb), ReadError::TooLarge);
}

#[test]
fn a_slip_in_a_scenario_gets_the_scenarios_own_message() {
    let message = |text: &str| refusal(text).message(Lang::En);
    assert!(message(r#"{"headroom": 1,}"#).contains("extra comma"));
    let table = r#"{"headroom": 1, "components": [{"processor": {"workload": {"arrivals":
        {"table": "0,1\n60,2\nsoon,3"}}}}]}"#;
    assert!(
        message(table).contains("Line 3 is not"),
        "{}",
        message(table)
    );
}

#[test]
fn repeated_ids_do_not_grow_with_the_depth_of_their_groups() {
    let group = format!(
        r#"{{"identifier": "{}", "processGroups": ["#,
        "x".repeat(400)
    );
    let text = format!(
        r#"{{"flowContents": {}{{}}{}}}"#,
        group.repeat(50),
        "]}".repeat(50)
    );
    let groups = read_flow(text.as_bytes()).unwrap().document.groups;
    assert!(groups.iter().all(|it| it.id.as_str().len() < 1_000));
}

#[test]
fn no_entity_is_expanded() {
    assert_eq!(
        refusal(
            "<!DOCTYPE template [<!ENTITY a \"b\">]><template><name>&a;</name><snippet/></template>"
        ),
        ReadError::Doctype
    );
}
