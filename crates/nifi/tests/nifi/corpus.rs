//! Other people's flows.

use headroom_flow::{Document, Index, Period, Problem, RunState, file, problems};
use headroom_nifi::{Remark, export, read_flow};

use crate::support::{json, run};

/// A source at `0 sec` keeps a real NiFi just as busy.
fn floods(document: &Document) -> bool {
    let mut processors = document
        .components
        .iter()
        .filter_map(|it| it.processor.as_ref());
    processors.any(|it| it.type_name == "GenerateFlowFile" && it.schedule.period == Period::ZERO)
}

#[headroom_shared::test]
fn every_flow_gives_its_counts_and_runs_without_a_jam_of_our_making() {
    let folder = headroom_shared::path("corpus");
    let index = json(&folder.join("index.json"));
    let flows: Vec<_> = index
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["file"].as_str().unwrap().starts_with("flows/"))
        .collect();
    assert!(flows.len() >= 27);
    for entry in flows {
        let name = entry["file"].as_str().unwrap();
        let imported = read_flow(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        let (report, mut document) = (imported.report, imported.document);
        assert_eq!(
            serde_json::to_value(report.counts).unwrap(),
            entry["expected"],
            "{name}"
        );
        assert_eq!(report.format.name(), entry["format"], "{name}");
        assert!(
            report
                .notes
                .iter()
                .all(|it| it.remark != Remark::LooseConnection),
            "{name}"
        );
        assert_eq!(
            file::read(&file::write(&document)).as_ref(),
            Ok(&document),
            "{name}"
        );

        let stand_in = read_flow(export(&document).json.as_bytes())
            .unwrap()
            .document;
        let links = Index::new(&stand_in);
        let mut faults =
            (0..stand_in.components.len()).flat_map(|at| problems(&stand_in, &links, at));
        assert_eq!(
            faults.find(|it| !matches!(it, Problem::NeedsInput | Problem::NeedsOutput)),
            None,
            "{name}"
        );

        // That one is a loop with no way out.
        if floods(&document) || name.contains("threshold-variety") {
            run(&document, 20);
            continue;
        }
        document.set_state(&document.root().id.clone(), RunState::Running);
        let simulation = run(&document, 3_600);
        let full: Vec<_> = (0..document.connections.len())
            .filter(|&at| simulation.connection(at, None).full)
            .collect();
        assert_eq!(
            full.iter()
                .map(|&at| document.queue_name(&Index::new(&document), at))
                .collect::<Vec<_>>(),
            [""; 0],
            "{name}"
        );
    }
}
