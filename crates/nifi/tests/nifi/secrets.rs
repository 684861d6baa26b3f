//! Nothing but names and parsed values survives an import.

use headroom_flow::{file, link::Link, types};
use headroom_nifi::{Imported, export, read_flow};
use serde_json::{Map, Value, json};

use crate::support::{Flow, fixture, run, status};

/// The document is what goes into storage, and the link is read back to see into it.
fn assert_free_of(secret: &str, bytes: &[u8]) {
    let Imported { document, report } = read_flow(bytes).unwrap();
    let link = Link::read(&format!(
        "#{}",
        Link::new(document.clone(), Default::default())
            .fragment()
            .trim_start_matches('#')
    ))
    .unwrap();
    let outputs = [
        file::write(&document),
        format!("{report:?}"),
        format!("{:?}", link.document),
        export(&document).json,
        status(&run(&document, 1)).to_string(),
    ];
    for output in outputs {
        let found = output.to_uppercase().find(secret);
        assert_eq!(
            found,
            None,
            "{}",
            output
                .lines()
                .find(|line| line.to_uppercase().contains(secret))
                .unwrap_or_default()
        );
    }
}

#[test]
fn comments_services_variables_and_parameters_are_dropped() {
    for name in ["orders.json", "orders.template.xml", "orders.flow.xml"] {
        assert!(fixture(name).contains("SECRET"));
        assert_free_of("SECRET", fixture(name).as_bytes());
    }
}

#[test]
fn no_property_of_any_type_carries_text_through() {
    for value in [
        "SECRET",
        "5 SECRET",
        "#{plain}",
        "#{hidden}",
        "${variable}",
        "${SECRET:trim()}",
        "enc{SECRET}",
    ] {
        let mut flow = Flow::default();
        for (number, spec) in types::all().enumerate() {
            let listed = spec
                .properties
                .iter()
                .flat_map(|it| it.old_keys.iter().copied().chain([it.key]));
            let others = [
                "Custom Text",
                "Release Signal Identifier",
                "Routing Strategy",
                "Script Body",
                "SQL Query",
                "1",
                "SECRET key",
            ];
            let properties: Map<String, Value> = listed
                .chain(others)
                .map(|key| (key.into(), value.into()))
                .collect();
            let fields = json!({ "properties": properties, "annotationData": "SECRET", "schedulingStrategy": "CRON_DRIVEN", "schedulingPeriod": value, "style": { "background-color": "#SECRET" } });
            flow = flow.step(&number.to_string(), spec.name, &["success"], fields);
        }
        let mut flow = flow.json();
        flow["parameterContexts"] = json!({ "SECRET context": { "parameters": [{ "name": "plain", "value": "SECRET" }, { "name": "hidden", "sensitive": true, "value": "SECRET" }] } });
        let group = &mut flow["flowContents"];
        group["parameterContextName"] = "SECRET context".into();
        group["variables"] = json!({ "variable": "SECRET" });
        group["remoteProcessGroups"] = json!([{ "identifier": "far", "name": "https://SECRET.example/nifi", "targetUris": "https://SECRET.example", "proxyPassword": "SECRET", "inputPorts": [{ "identifier": "door", "name": "door" }] }]);
        group["connections"] = json!([{
            "source": { "id": "0" }, "destination": { "id": "door", "type": "REMOTE_INPUT_PORT" }, "selectedRelationships": ["success"],
            "prioritizers": ["com.example.SECRET"], "loadBalanceStrategy": "PARTITION_BY_ATTRIBUTE", "partitioningAttribute": "SECRET",
        }]);
        assert_free_of("SECRET", flow.to_string().as_bytes());
    }
}

#[test]
fn a_sensitive_parameter_counts_as_unset_even_where_it_is_a_number() {
    let text = fixture("orders.json")
        .replace("\"sensitive\": false", "\"sensitive\": true")
        .replace("\"20\"", "\"73914\"");
    assert_free_of("73914", text.as_bytes());
}

#[headroom_shared::test]
fn nothing_planted_in_a_real_nifi_survives() {
    let folder = headroom_shared::path("nifi/observed/files");
    for name in [
        "orders.definition.json",
        "orders.copy.json",
        "orders.flow.json.gz",
    ] {
        assert_free_of("PLANTED-", &std::fs::read(folder.join(name)).unwrap());
    }
}
