use super::*;

const GROUP: &str = "group-1";

fn done(flow: &Document, command: Command) -> Document {
    flow.edit(&command).unwrap().document
}

/// `a -> [in 1 -> b -> out 1] -> c`
fn grouped() -> Document {
    let (ids, name) = (ids(&["b"]), "Middle".into());
    done(&line(), Command::Group { ids, name })
}

fn move_to(id: &str, group: &str) -> Command {
    Command::MoveTo {
        ids: ids(&[id]),
        group: group.into(),
    }
}

/// Each connection by the names of its ends, in alphabetical order. A funnel has no name.
fn routes(flow: &Document) -> Vec<String> {
    let name = |id| &flow.component(id).unwrap().name;
    let routes = flow.connections.iter();
    let mut routes: Vec<_> = routes
        .map(|it| format!("{}>{}", name(&it.source), name(&it.destination)))
        .collect();
    routes.sort();
    routes
}

#[test]
fn grouping_the_middle_of_a_line_keeps_it_valid_through_ports() {
    let flow = grouped();
    let index = Index::new(&flow);
    let mut way = vec![0];
    while let Some(&next) = index.outputs[*way.last().unwrap()].first() {
        way.push(index.ends[next].1);
    }
    let kinds: Vec<Kind> = way.iter().map(|&it| flow.components[it].kind).collect();
    use Kind::*;
    assert_eq!(
        kinds,
        [Processor, InputPort, Processor, OutputPort, Processor]
    );
    assert!(way.iter().all(|&it| problems(&flow, &index, it).is_empty()));
}

#[test]
fn a_group_is_entered_and_left_only_through_its_ports() {
    let flow = grouped();
    let root = &flow.root().id;
    let names = |test: fn(&Document, &Id, &headroom_flow::Component) -> bool| -> Vec<&str> {
        flow.components
            .iter()
            .filter(|it| test(&flow, root, it))
            .map(|it| it.name.as_str())
            .collect()
    };
    assert_eq!(names(can_leave), ["a", "c", "out 1"]);
    assert_eq!(names(can_reach), ["a", "c", "in 1"]);
}

#[test]
fn ungrouping_gives_back_the_flow_that_was_grouped() {
    let edited = grouped().edit(&Command::Ungroup(GROUP.into())).unwrap();
    assert_eq!((edited.document, edited.created), (line(), ids(&["b"])));
}

#[test]
fn a_queue_with_settings_of_its_own_outlives_its_port_behind_a_funnel() {
    let mut flow = grouped();
    let inner = flow.connections[2].id.clone();
    flow.set(&inner, &"objectThreshold".into(), "1").unwrap();
    let flow = done(&flow, Command::Ungroup(GROUP.into()));
    assert_eq!(routes(&flow), [">b", "a>", "b>c"]);
    assert_eq!(flow.connection(&inner).unwrap().object_threshold, 1);
}

#[test]
fn a_timed_stop_of_a_group_goes_on_stopping_what_it_held() {
    let stop = |target: &str| Entry {
        action: Action::State(RunState::Stopped),
        ..empty(5, &target.into())
    };
    let mut flow = grouped();
    flow.schedule(stop(GROUP));
    assert_eq!(
        done(&flow, Command::Ungroup(GROUP.into())).script,
        [stop("b")]
    );
}

#[test]
fn ports_come_and_go_as_boxes_cross_the_edge() {
    let both = done(&grouped(), move_to("c", GROUP));
    assert_eq!(routes(&both), ["a>in 1", "b>c", "in 1>b"]);
    let last = done(&both, move_to("b", "root"));
    assert_eq!(routes(&last), ["a>b", "b>in 1", "in 1>c"]);
    assert_eq!(routes(&done(&last, move_to("c", "root"))), ["a>b", "b>c"]);
}

#[test]
fn a_port_that_others_still_use_stays() {
    let mut flow = grouped();
    let port = flow.connections[0].destination.clone();
    flow.add_processor("z", "GetFile");
    let flow = done(&flow, connect("z", "success", port.as_str()));
    assert_eq!(
        routes(&done(&flow, move_to("a", GROUP))),
        ["a>b", "b>out 1", "in 1>b", "out 1>c", "z>in 1"]
    );
}

#[test]
fn a_group_cannot_go_into_itself_nor_a_port_anywhere() {
    let flow = grouped();
    let port = flow.connections[0].destination.as_str();
    assert_eq!(flow.edit(&move_to(GROUP, GROUP)), Err(Refusal::NotNextDoor));
    assert_eq!(
        flow.edit(&move_to(port, "root")),
        Err(Refusal::NothingToGroup)
    );
}
