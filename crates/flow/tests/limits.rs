//! A scenario and a link at each limit, and just past it.

use std::sync::Arc;

use headroom_flow::{file::OpenError, link::Link, *};

fn funnels(count: usize) -> Document {
    let mut document = Document::new("");
    let funnel = |at: usize| {
        Component::new(
            at.to_string().as_str().into(),
            "",
            "root".into(),
            Kind::Funnel,
        )
    };
    document.components = (0..count).map(funnel).map(Arc::new).collect();
    document
}

fn nested(depth: usize) -> Document {
    let mut document = Document::new("");
    for at in 0..depth {
        let parent = Some(document.groups[at].id.clone());
        document.groups.push(Arc::new(Group::new(
            at.to_string().as_str().into(),
            "",
            parent,
        )));
    }
    document
}

#[test]
fn a_link_holds_groups_to_the_limit_and_no_deeper() {
    let open = |depth| Link::read(&Link::new(nested(depth), Period::ZERO).fragment()).map(drop);
    assert_eq!(open(MAX_DEPTH), Ok(()));
    assert_eq!(
        open(MAX_DEPTH + 1),
        Err(OpenError::Damaged(Damage::TooDeep))
    );
}

#[test]
fn a_scenario_past_the_limit_is_refused_and_never_cut_down_to_it() {
    let read = file::read(&file::compact(&funnels(MAX_COMPONENTS + 5)));
    assert_eq!(
        read.map(drop),
        Err(OpenError::Damaged(Damage::TooManyComponents))
    );
}

#[test]
fn the_largest_flow_grows_to_eight_nodes_but_opens_with_more() {
    let (mut document, root) = (funnels(MAX_COMPONENTS), Id::from("root"));
    assert_eq!(
        document.set(&root, &"nodes".into(), "9"),
        Err(ValueError::TooLarge(8.0))
    );
    assert_eq!(document.set(&root, &"nodes".into(), "8"), Ok(()));
    document.cluster.resize(MAX_NODES);
    assert_eq!(document.check(), Ok(()));

    let mut small = funnels(1);
    small.cluster.nodes = vec![Node::default(); MAX_NODES + 1];
    assert!(matches!(small.check(), Err(Damage::BadValue(_, key, _)) if key == "nodes"));
}

#[test]
fn a_number_that_is_no_number_is_refused() {
    let mut document = Document::new("");
    let source = document.add_processor("source", "GetFile");
    for (text, error) in [
        ("NaN", ValueError::NotANumber),
        ("inf", ValueError::NotANumber),
        ("1e999", ValueError::NotANumber),
        ("1e300", ValueError::TooLarge(1e9)),
        ("-0.1", ValueError::Negative),
    ] {
        assert_eq!(
            document.set(&source, &"arrivalRate".into(), text),
            Err(error)
        );
    }
}

#[test]
fn commas_inside_a_text_do_not_count_as_values() {
    let document = Document::new(&",".repeat(8_000_001));
    assert!(file::read(&file::compact(&document)) == Ok(document));
}
