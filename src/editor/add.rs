//! Adding boxes, and the palette of processor types.

use headroom_flow::{
    edit::{Command, Part},
    types::{self, Behaviour, InputRule, Outside, Overflow, ProcessorType, REMOTE_PORT},
};
use headroom_scene::{Shape, icons, snap, stored};
use leptos::prelude::*;

use super::{
    actions::icon,
    create,
    picker::{self, Choice},
    situation::Situation,
};
use crate::{app::text, canvas::stage, t};

/// A name that no other box on this canvas has, except for a processor, which NiFi names after its type.
pub(super) fn fresh_name(it: &Situation, part: &Part) -> String {
    let key = match part {
        Part::Processor(type_name) => return type_name.clone(),
        Part::Funnel => return String::new(),
        Part::Label => return t!("kind-label"),
        Part::InputPort => "kind-INPUT_PORT",
        Part::OutputPort => "kind-OUTPUT_PORT",
        Part::Group => "kind-group",
    };
    let picture = stage().picture(&it.scene, &None);
    let taken: Vec<String> = it
        .scene
        .nodes
        .iter()
        .map(|node| picture.name(node))
        .collect();
    (1..)
        .map(|number| format!("{} {number}", t!(key)))
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}

/// Adds it where the pointer asked, or else at a free place below the selection.
pub(super) fn part(it: &Situation, part: Part) {
    let size = Shape::of(&part).size();
    let position = match it.at {
        Some(at) => snap(at - size.to_vec2() / 2.0),
        None => {
            let destination = it
                .connection()
                .map(|connection| &it.scene.nodes[connection.to].id);
            let view = stage().camera.get_untracked().visible();
            // The first box leaves room for a flow below it.
            let height = if it.scene.nodes.is_empty() { 0.25 } else { 0.5 };
            let centre = (view.center().x, view.y0 + view.height() * height).into();
            it.scene.free_spot(size, destination.or(it.only()), centre)
        }
    };
    let (name, group) = (fresh_name(it, &part), it.scene.group.clone());
    create(Command::Add {
        part,
        name,
        group,
        position: stored(position),
    });
}

/// The key of a line about what a type does in the simulation.
fn role(it: &ProcessorType) -> &'static str {
    match (it.behaviour, it.outside) {
        (_, Outside::Push(_)) => match it.overflow {
            Overflow::Drop => "editor-role-listener",
            Overflow::Hold => "editor-role-holding-listener",
            Overflow::Refuse => "editor-role-refusing-listener",
        },
        (_, Outside::Pull) => "editor-role-reader",
        _ if it.input == InputRule::Forbidden && !it.light => "editor-role-poller",
        _ if it.input == InputRule::Forbidden => "editor-role-generator",
        (Behaviour::Split, _) => "editor-role-split",
        (Behaviour::Duplicate, _) => "editor-role-duplicate",
        (Behaviour::Merge | Behaviour::MergeRecords, _) => "editor-role-merge",
        (Behaviour::Join, _) => "editor-role-join",
        (Behaviour::EnforceOrder, _) => "editor-role-order",
        (Behaviour::ControlRate, _) => "editor-role-throttle",
        (Behaviour::DistributeLoad, _) => "editor-role-distribute",
        (Behaviour::RetryFlowFile, _) => "editor-role-retry",
        (Behaviour::Wait | Behaviour::Notify, _) => "editor-role-signal",
        (Behaviour::DebugFlow, _) => "editor-role-debug",
        _ if it.fetches => "editor-role-fetch",
        _ if it.name == "PutFile" || (it.reads && !it.needs_core) => "editor-role-deliver",
        _ if !it.needs_core => "editor-role-call",
        _ if it.writes => "editor-role-rewrite",
        _ => "editor-role-step",
    }
}

/// The palette starts with these, which most flows are made of. The rest follow by name.
const COMMON: &[&str] = &[
    "GenerateFlowFile",
    "GetFile",
    "ListFile",
    "ConsumeKafka",
    "ListenHTTP",
    "ExecuteSQL",
    "FetchFile",
    "UpdateAttribute",
    "ReplaceText",
    "ConvertRecord",
    "RouteOnAttribute",
    "DistributeLoad",
    "RetryFlowFile",
    "SplitText",
    "SplitRecord",
    "DuplicateFlowFile",
    "MergeContent",
    "MergeRecord",
    "ControlRate",
    "Wait",
    "Notify",
    "InvokeHTTP",
    "DebugFlow",
    "PutDatabaseRecord",
    "PutSQL",
    "PublishKafka",
    "PutFile",
    "LogAttribute",
];

pub(super) fn processor(it: &Situation) {
    let situation = it.clone();
    picker::open(text("editor-palette"), move |search| {
        let choice = |name: &str, detail| {
            let (situation, type_name) = (situation.clone(), name.to_owned());
            let pick = move || part(&situation, Part::Processor(type_name.clone()));
            Choice {
                icon: icon(icons::PROCESSOR),
                name: name.into(),
                detail,
                pick: pick.into(),
            }
        };
        let (mut named, mut described) = (Vec::new(), Vec::new());
        let others = types::all().filter(|it| it.name != REMOTE_PORT && !COMMON.contains(&it.name));
        for it in COMMON.iter().map(|name| types::find(name)).chain(others) {
            let detail = t!(role(it));
            if picker::matches(search, &[it.name]) {
                let place = if it.name.eq_ignore_ascii_case(search) {
                    0
                } else {
                    named.len()
                };
                named.insert(place, choice(it.name, detail));
            } else if picker::matches(search, &[it.name, &detail, it.artifact]) {
                described.push(choice(it.name, detail));
            }
        }
        named.append(&mut described);
        let is_class = search.starts_with(|it: char| it.is_ascii_uppercase())
            && search
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_');
        if is_class && search != REMOTE_PORT && named.is_empty() {
            named.push(choice(search, t!("editor-role-unknown")));
        }
        named
    });
}
