//! Making a connection: which ports of a group, and which relationships.

use headroom_flow::{
    Id, Kind,
    edit::{Command, can_leave, can_reach},
};
use headroom_scene::{Node, Scene, Shape, icons, stored};
use leptos::prelude::*;

use super::{
    actions::icon,
    create, leave_dialog,
    picker::{self, Choice, MOST_CHOICES},
    situation::Situation,
};
use crate::{
    app::{app, text},
    canvas::stage,
    t,
    ui::{Button, Checkbox, Handler, Look, Select, words::name_of},
};

/// What may be chosen for a connection, and what has been.
#[derive(Clone, Default)]
struct Draft {
    /// Components with their names. The first of each is the choice.
    sources: Vec<(String, String)>,
    destinations: Vec<(String, String)>,
    /// Each with whether it is chosen.
    relationships: Vec<(String, bool)>,
}

impl Draft {
    fn carried(&self) -> Vec<String> {
        self.relationships
            .iter()
            .filter(|it| it.1)
            .map(|it| it.0.clone())
            .collect()
    }
}

fn chosen(ends: &[(String, String)]) -> Id {
    ends.first()
        .map_or(Id::default(), |it| it.0.as_str().into())
}

/// The components that a box stands for at one end of a connection.
fn ends(scene: &Scene, node: &Node, is_source: bool) -> Vec<(String, String)> {
    let fits = if is_source { can_leave } else { can_reach };
    let inside = scene
        .document
        .components
        .iter()
        .filter(|it| it.id == node.id || it.group == node.id);
    inside
        .filter(|it| fits(&scene.document, &scene.group, it))
        .map(|it| (it.id.to_string(), it.name.clone()))
        .collect()
}

fn relationships<'a>(scene: &'a Scene, node: &Node) -> &'a [String] {
    let component = scene
        .document
        .component(&node.id)
        .filter(|it| it.kind == Kind::Processor);
    component
        .and_then(|it| it.processor.as_ref())
        .map_or(&[], |it| &it.relationships)
}

/// Connects two boxes of the canvas.
pub(crate) fn connect(from: &Id, to: &Id) {
    let scene = stage().scene.get_untracked();
    let Some((from, to)) = scene.node(from).zip(scene.node(to)) else {
        return;
    };
    let names = relationships(&scene, from);
    let outputs = if names.is_empty() {
        &[][..]
    } else {
        &scene.index.outputs[from.index]
    };
    let is_free = |name: &String| {
        !outputs
            .iter()
            .any(|&it| scene.document.connections[it].carries(name))
    };
    let first = names.iter().position(is_free).unwrap_or(0);
    let draft = Draft {
        sources: ends(&scene, from, true),
        destinations: ends(&scene, to, false),
        relationships: names
            .iter()
            .enumerate()
            .map(|(at, name)| (name.clone(), at == first))
            .collect(),
    };
    let (group, bends) = (scene.group.clone(), scene.bends_between(from, to));
    settle("editor-connect-title", "editor-add", draft, move |draft| {
        create(Command::Connect {
            group: group.clone(),
            source: chosen(&draft.sources),
            destination: chosen(&draft.destinations),
            relationships: draft.carried(),
            bends: bends.clone(),
        });
    });
}

/// Leads a connection to another box of the canvas.
pub(crate) fn reconnect(id: &Id, to: &Id) {
    let scene = stage().scene.get_untracked();
    let Some((connection, to)) = scene.connection(id).zip(scene.node(to)) else {
        return;
    };
    let from = &scene.nodes[connection.from];
    let bends = match (connection.from == connection.to, from.id == to.id) {
        _ if scene.nodes[connection.to].id == to.id => {
            connection.bends().iter().copied().map(stored).collect()
        }
        (false, false) if !connection.bends().is_empty() => {
            connection.bends().iter().copied().map(stored).collect()
        }
        _ => scene.bends_between(from, to),
    };
    let draft = Draft {
        destinations: ends(&scene, to, false),
        ..Draft::default()
    };
    let connection = id.clone();
    settle(
        "editor-reconnect-title",
        "editor-apply",
        draft,
        move |draft| {
            let (connection, bends) = (connection.clone(), bends.clone());
            app()
                .edit(Command::Reconnect {
                    connection,
                    destination: chosen(&draft.destinations),
                    bends,
                })
                .ok();
        },
    );
}

pub(super) fn has_relationships(it: &Situation) -> bool {
    it.connection().is_some_and(|connection| {
        relationships(&it.scene, &it.scene.nodes[connection.from]).len() > 1
    })
}

pub(super) fn choose_relationships(it: &Situation) {
    let Some(connection) = it.connection() else {
        return;
    };
    let names = relationships(&it.scene, &it.scene.nodes[connection.from]);
    let connection = it.scene.document.connections[connection.index].clone();
    let relationships = names
        .iter()
        .map(|name| (name.clone(), connection.carries(name)))
        .collect();
    settle(
        "editor-relationships-title",
        "editor-apply",
        Draft {
            relationships,
            ..Draft::default()
        },
        move |draft| {
            app()
                .edit(Command::Carry {
                    connection: connection.id.clone(),
                    relationships: draft.carried(),
                })
                .ok();
        },
    );
}

/// Asks where the selected box, or the selected connection, should lead.
pub(super) fn choose_destination(it: &Situation) {
    let connection = it.connection().map(|connection| connection.id.clone());
    let Some(from) = it
        .connection()
        .map(|connection| &it.scene.nodes[connection.from])
        .or(it.node())
        .cloned()
    else {
        return;
    };
    let scene = it.scene.clone();
    picker::open(text("editor-destination"), move |search| {
        let others = scene.nodes.iter().filter(|it| it.id != from.id);
        let named = others
            .chain([&from])
            .filter(|it| from.can_lead_to(it))
            .map(|it| (it, name_of(&it.id)));
        let choice = |(to, name): (&Node, String)| {
            let sign = match to.shape {
                Shape::Group => icons::GROUP,
                _ => icons::of_kind(scene.document.components[to.index].kind),
            };
            let detail = if to.id == from.id {
                t!("editor-itself")
            } else {
                String::new()
            };
            let (connection, from, to) = (connection.clone(), from.id.clone(), to.id.clone());
            let pick = move || match &connection {
                Some(connection) => reconnect(connection, &to),
                None => connect(&from, &to),
            };
            Choice {
                icon: icon(sign),
                name,
                detail,
                pick: pick.into(),
            }
        };
        named
            .filter(|it| picker::matches(search, &[&it.1]))
            .take(MOST_CHOICES)
            .map(choice)
            .collect()
    });
}

/// Finishes a draft at once if it leaves no choice, and else in a dialog.
fn settle(
    title: &'static str,
    verb: &'static str,
    draft: Draft,
    finish: impl Fn(&Draft) + Send + Sync + 'static,
) {
    if draft
        .sources
        .len()
        .max(draft.destinations.len())
        .max(draft.relationships.len())
        <= 1
    {
        return finish(&draft);
    }
    let draft = ArcRwSignal::new(draft);
    let finished = draft.clone();
    let done = Handler::from(move || {
        leave_dialog();
        untrack(|| finish(&finished.get()));
    });
    app().show_dialog(text(title), move || {
        form(verb, draft.clone().into(), done.clone())
    });
}

fn form(verb: &'static str, draft: RwSignal<Draft>, done: Handler) -> AnyView {
    let port = |label, list: fn(&mut Draft) -> &mut Vec<(String, String)>| {
        let choices = list(&mut draft.get_untracked()).clone();
        let choose = move |id: String| {
            let mut draft = draft.write();
            let at = list(&mut draft).iter().position(|it| it.0 == id);
            list(&mut draft).swap(0, at.unwrap_or(0));
        };
        let value = move || chosen(list(&mut draft.get())).to_string();
        (choices.len() > 1).then(|| view! { <Select label=text(label) wide=true value choices=move || choices.clone() on_set=choose /> })
    };
    let relationship = |(at, (name, _)): (usize, (String, bool))| {
        let toggle = move || draft.write().relationships[at].1 ^= true;
        view! { <Checkbox label=name checked=move || draft.read().relationships[at].1 on_toggle=toggle /> }
    };
    let boxes: Vec<_> = draft
        .get_untracked()
        .relationships
        .into_iter()
        .enumerate()
        .map(relationship)
        .collect();
    let incomplete =
        move || !draft.read().relationships.is_empty() && draft.read().carried().is_empty();

    let element = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || {
        let first = element
            .get()
            .and_then(|it| it.query_selector("select, input").ok().flatten());
        if let Some(first) = first.map(wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>)
        {
            super::soon(move || _ = first.focus());
        }
    });
    let on_enter = done.clone();
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" && !untrack(incomplete) {
            event.prevent_default();
            on_enter.run();
        }
    };
    view! {
        <div class="stack" node_ref=element on:keydown=on_key>
            {port("editor-from-output", |it| &mut it.sources)}
            {port("editor-to-input", |it| &mut it.destinations)}
            {(!boxes.is_empty()).then(|| view! { <fieldset class="relationships"><legend>{text("editor-for-relationships")}</legend>{boxes}</fieldset> })}
            <div class="row"><Button look=Look::Primary label=text(verb) disabled=incomplete on_press=done /></div>
        </div>
    }
    .into_any()
}
