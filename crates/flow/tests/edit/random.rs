use headroom_flow::{Format, Source, differences, file};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// Turns random numbers into a command on whatever the document holds, sensible or not.
fn command(flow: &Document, [verb, a, b, c]: [usize; 4]) -> Command {
    let mut all: Vec<Id> = flow.groups.iter().map(|it| it.id.clone()).collect();
    all.extend(flow.components.iter().map(|it| it.id.clone()));
    all.extend(flow.connections.iter().map(|it| it.id.clone()));
    all.extend(flow.labels.iter().map(|it| it.id.clone()));
    let any = |n: usize| all[n % all.len()].clone();
    let some = vec![any(a), any(b), any(c)];
    let group = flow.groups[a % flow.groups.len()].id.clone();
    let mut neighbours = flow.boxes_in(&flow.groups[b % flow.groups.len()].id);
    neighbours.truncate(1 + c % 4);
    let point = at(b as f64, if c == 0 { 1e12 } else { c as f64 });
    let bends = vec![point; a % 3];
    let name = String::from("Name");
    let parts = [
        Part::Processor("PutFile".into()),
        Part::Funnel,
        Part::InputPort,
        Part::OutputPort,
        Part::Group,
        Part::Label,
    ];
    let relationships = vec!["success".into()];
    match verb {
        0..=2 => Command::Add {
            part: parts[b % 6].clone(),
            name,
            group,
            position: point,
        },
        3..=6 => Command::Connect {
            group,
            source: any(b),
            destination: any(c),
            relationships,
            bends,
        },
        7 => Command::Reconnect {
            connection: any(b),
            destination: any(c),
            bends,
        },
        8 => Command::Carry {
            connection: any(b),
            relationships,
        },
        9 => Command::Move {
            ids: some,
            by: point,
        },
        10 => Command::Place {
            boxes: vec![(any(a), point)],
            bends: vec![(any(b), bends, c as u32)],
        },
        11 => Command::Bend {
            connection: any(b),
            bends,
            label_index: c as u32,
        },
        12 => Command::Resize {
            label: any(a),
            width: point.x,
            height: point.y,
        },
        13 => Command::Colour {
            ids: some,
            colour: Some(["#102030", "red"][a % 2].into()),
        },
        14 => Command::Delete(vec![any(a)]),
        15 => Command::Paste {
            clip: Box::new(flow.copy(&neighbours)),
            group,
            by: point,
        },
        16 => Command::Group {
            ids: neighbours,
            name,
        },
        17 | 18 => Command::Change {
            at: Default::default(),
            target: any(a),
            action: match c % 2 {
                0 => Action::State(RunState::Stopped),
                _ => Action::Set {
                    field: ["name", "objectThreshold"][b % 2].into(),
                    value: c.to_string(),
                },
            },
        },
        19 => Command::Schedule(empty(b as u64, &any(a))),
        20 => Command::Reschedule(a % 3, empty(b as u64, &any(c))),
        21 => Command::Unschedule(a % 3),
        22 | 23 => Command::Group {
            ids: vec![any(b)],
            name,
        },
        24..=28 => Command::MoveTo {
            ids: vec![any(b)],
            group,
        },
        _ => Command::Ungroup(group),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_series_of_edits_stays_sound_and_undoes_to_the_first_document(
        draws in prop::collection::vec([0..30usize, 0..60usize, 0..60usize, 0..60usize], 1..40),
    ) {
        let mut stack = UndoStack::new(Arc::new(line()));
        for draw in draws {
            let Ok(edited) = stack.present().edit(&command(stack.present(), draw)) else { continue };
            let flow = edited.document;
            prop_assert_eq!(flow.check(), Ok(()));
            for it in &flow.connections {
                let end = |id| flow.component(id).unwrap();
                prop_assert!(can_leave(&flow, &it.group, end(&it.source)), "{:?}", it);
                prop_assert!(can_reach(&flow, &it.group, end(&it.destination)), "{:?}", it);
            }
            stack.record(Arc::new(flow));
        }
        let last = stack.present().clone();
        while stack.undo() {}
        prop_assert_eq!(&**stack.present(), &line());
        while stack.redo() {}
        prop_assert_eq!(stack.present(), &last);
    }

    #[test]
    fn after_any_series_of_edits_a_saved_import_still_knows_what_nifi_has(
        draws in prop::collection::vec([0..30usize, 0..60usize, 0..60usize, 0..60usize], 1..25),
    ) {
        let original = Document { source: Some(Source::new(Format::Definition, Vec::new()).into()), ..line() };
        let mut flow = original.clone();
        for draw in draws {
            flow = flow.edit(&command(&flow, draw)).map_or(flow, |it| it.document);
        }
        let saved = file::read(&file::write(&flow)).unwrap();
        prop_assert_eq!(&saved, &flow);
        prop_assert_eq!(differences(&original, &saved.in_nifi()), []);
        prop_assert_eq!(differences(&flow, &saved.revised(&saved.in_nifi())), []);
    }
}
