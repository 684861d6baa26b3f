//! Every action on the canvas, once: its name, its key, when it applies and what it does.

use headroom_flow::{
    Action as Change, Id, Period, RunState,
    edit::{Command, Part},
    fields::Name,
};
use headroom_scene::{Point, Shape, icons, snap};
use leptos::prelude::*;

use super::{add, arrange, clipboard, connect, export, nest, search, situation::Situation};
use crate::{
    app::app,
    canvas::stage,
    t,
    ui::{Icon, MenuItem, open_menu},
};

pub(super) struct Action {
    /// In the catalogues.
    pub label: &'static str,
    pub icon: Icon,
    /// As [`super::keys`] spells them. The first is the one that a menu shows.
    pub keys: &'static [&'static str],
    pub applies: fn(&Situation) -> bool,
    /// Its key works whatever is selected.
    anywhere: bool,
    pub run: fn(&Situation),
}

const fn action(
    label: &'static str,
    icon: Icon,
    keys: &'static [&'static str],
    applies: fn(&Situation) -> bool,
    run: fn(&Situation),
) -> Action {
    Action {
        label,
        icon,
        keys,
        applies,
        anywhere: false,
        run,
    }
}

impl Action {
    const fn anywhere(self) -> Self {
        Self {
            anywhere: true,
            ..self
        }
    }
}

pub(super) const fn icon(icon: icons::Icon) -> Icon {
    Icon::line(icon.path)
}

const NONE: Icon = Icon::line("");
const ARRANGE: Icon = Icon::line("M7.5 3h5v4h-5zM3 13h5v4H3zM12 13h5v4h-5zM10 7v3M5.5 13v-3h9v3");
const START: Change = Change::State(RunState::Running);
const STOP: Change = Change::State(RunState::Stopped);
const DISABLE: Change = Change::State(RunState::Disabled);

fn can(it: &Situation, change: Change) -> bool {
    !it.targets(&change).is_empty()
}

fn make(it: &Situation, change: Change) {
    change_each(it.targets(&change), &change);
}

fn change_each(targets: Vec<Id>, change: &Change) {
    let changes = targets.into_iter().map(|it| (it, change.clone()));
    app().change_all(changes.collect()).ok();
}

fn edit(command: Command) {
    app().edit(command).ok();
}

/// Also the buttons of the toolbar.
#[rustfmt::skip]
pub(super) const ADDING: &[Action] = &[
    action("editor-add-processor", icon(icons::PROCESSOR), &["P"], Situation::is_blank, add::processor).anywhere(),
    action("editor-add-input-port", icon(icons::INPUT_PORT), &["I"], Situation::is_blank, |it| add::part(it, Part::InputPort)).anywhere(),
    action("editor-add-output-port", icon(icons::OUTPUT_PORT), &["O"], Situation::is_blank, |it| add::part(it, Part::OutputPort)).anywhere(),
    action("editor-add-group", icon(icons::GROUP), &["G"], Situation::is_blank, |it| add::part(it, Part::Group)).anywhere(),
    action("editor-add-funnel", icon(icons::FUNNEL), &["F"], Situation::is_blank, |it| add::part(it, Part::Funnel)).anywhere(),
    action("editor-add-label", icon(icons::LABEL), &["L"], Situation::is_blank, |it| add::part(it, Part::Label)).anywhere(),
];

/// In the sections of a menu.
#[rustfmt::skip]
static ACTIONS: &[&[Action]] = &[
    &[
        action("editor-enter", Icon::RIGHT, &["Enter"], |it| it.group().is_some(), |it| super::open(&it.selection[0])),
        action("editor-configure", Icon::SETTINGS, &["Enter"], |it| it.only().is_some(), |_| app().configure()),
        action("editor-leave", Icon::LEFT, &["Escape"], |it| it.selection.is_empty() && it.parent().is_some(), leave),
    ],
    ADDING,
    &[
        action("editor-start", Icon::PLAY, &["S"], |it| can(it, START), |it| make(it, START)),
        action("editor-stop", Icon::STOP, &["Shift+S"], |it| can(it, STOP), |it| make(it, STOP)),
        action("editor-run-once", Icon::ONCE, &["R"], |it| can(it, Change::RunOnce), |it| make(it, Change::RunOnce)),
        action("editor-disable", Icon::DISABLE, &[], |it| can(it, DISABLE), |it| make(it, DISABLE)),
        action("editor-enable", Icon::CHECK, &[], |it| !it.disabled().is_empty(), |it| change_each(it.disabled(), &STOP)),
        action("editor-list-queue", Icon::LIST, &["Q"], |it| it.connection().is_some(), |it| crate::panels::list_queue(&it.selection[0])),
        action("editor-empty", Icon::RESET, &["E"], |it| it.connection().is_some() && can(it, Change::Empty), |it| make(it, Change::Empty)),
        action("editor-empty-all", Icon::RESET, &[], |it| it.connection().is_none() && can(it, Change::Empty), |it| make(it, Change::Empty)),
    ],
    &[
        action("editor-connect", icon(icons::CONNECT), &["C"], |it| it.editable && it.node().is_some_and(|it| it.gives), connect::choose_destination),
        action("editor-terminate", Icon::DONE, &["T"], |it| it.editable && !it.loose_relationships().is_empty(), terminate),
        action("editor-reconnect", icon(icons::CONNECT), &["C"], |it| it.editable && it.connection().is_some(), connect::choose_destination),
        action("editor-relationships", NONE, &[], |it| it.editable && connect::has_relationships(it), connect::choose_relationships),
        action("editor-add-bend", NONE, &["B"], |it| it.editable && it.connection().is_some(), add_bend),
        action("editor-straighten", NONE, &["Shift+B"], |it| it.editable && it.connection().is_some_and(|it| it.from != it.to && !it.bends().is_empty()), straighten),
        action("editor-colour", NONE, &[], |it| it.editable && it.node().is_some_and(|it| matches!(it.shape, Shape::Processor | Shape::Label)), colour),
    ],
    &[
        action("editor-copy", Icon::COPY, &["Ctrl+C"], Situation::has_boxes, clipboard::copy),
        action("editor-cut", NONE, &["Ctrl+X"], |it| it.editable && it.has_boxes(), clipboard::cut),
        action("editor-paste", NONE, &["Ctrl+V"], |it| it.editable && clipboard::is_loaded(), clipboard::paste),
        action("editor-duplicate", NONE, &["Ctrl+D"], |it| it.editable && it.has_boxes(), clipboard::duplicate),
        action("editor-group", icon(icons::GROUP), &["Ctrl+G"], nest::can_move, nest::group),
        action("editor-ungroup", NONE, &["Ctrl+Shift+G"], |it| it.editable && it.group().is_some(), nest::ungroup),
        action("editor-move-into", NONE, &[], |it| nest::can_move(it) && nest::takers(it).next().is_some(), nest::choose_group),
        action("editor-move-out", NONE, &[], |it| nest::can_move(it) && it.parent().is_some(), nest::move_out),
        action("editor-delete", Icon::DELETE, &["Delete", "Backspace"], |it| it.editable && !it.selection.is_empty(), delete),
    ],
    &[
        action("editor-select-all", NONE, &["Ctrl+A"], |it| it.selection.is_empty(), select_all).anywhere(),
        action("editor-search", Icon::SEARCH, &["Ctrl+F", "/"], |it| it.selection.is_empty(), |_| search::open()).anywhere(),
        action("editor-arrange", ARRANGE, &["A"], |it| it.is_blank() && it.scene.nodes.len() > 1, arrange::run).anywhere(),
        action("canvas-fit", Icon::FIT, &["0"], |it| it.selection.is_empty(), |_| stage().fit()).anywhere(),
    ],
    &[
        action("editor-export-svg", Icon::EXPORT, &[], |it| it.selection.is_empty(), |_| export::svg()),
        action("editor-export-png", Icon::EXPORT, &[], |it| it.selection.is_empty(), |_| export::png()),
    ],
];

/// The action for a key. Those that a menu offers only on the background work by key anywhere.
pub(super) fn for_key(key: &str, situation: &Situation) -> Option<&'static Action> {
    let background = Situation {
        selection: Vec::new(),
        ..situation.clone()
    };
    let applies = |it: &Action| (it.applies)(if it.anywhere { &background } else { situation });
    ACTIONS
        .iter()
        .copied()
        .flatten()
        .find(|it| it.keys.contains(&key) && applies(it))
}

/// Opens the menu of the selection at a point of the canvas, or else beside the selection.
pub(crate) fn show_menu(at: Option<Point>) {
    let (stage, mut situation) = (stage(), Situation::now());
    let camera = stage.camera.get_untracked();
    situation.at = at.map(|it| camera.to_flow(it));
    let selected = situation
        .selection
        .last()
        .and_then(|id| situation.scene.rect_of(id));
    let at = at.unwrap_or(camera.to_screen(selected.unwrap_or(camera.visible()).center()));
    let at = at + stage.corner().to_vec2();
    open_menu(at.x, at.y, menu(&situation));
}

pub(super) fn menu(situation: &Situation) -> Vec<MenuItem> {
    let (mut items, mut keys_taken) = (Vec::new(), Vec::new());
    for section in ACTIONS {
        let rule_at = items.len();
        for action in section.iter().filter(|it| (it.applies)(situation)) {
            let key = action.keys.first().filter(|it| !keys_taken.contains(it));
            keys_taken.extend(key);
            let situation = situation.clone();
            let item = MenuItem::new(t!(action.label), move || {
                untrack(|| (action.run)(&situation))
            });
            let item = item.icon(action.icon).shortcut(key.unwrap_or(&""));
            items.push(item.starts_group(rule_at > 0 && items.len() == rule_at));
        }
    }
    items
}

fn leave(it: &Situation) {
    it.parent().inspect(|parent| stage().enter(parent));
}

fn select_all(it: &Situation) {
    app()
        .selection
        .set(it.scene.items().map(|it| it.0.clone()).collect());
}

pub(super) fn delete(it: &Situation) {
    if app().edit(Command::Delete(it.selection.clone())).is_ok() {
        stage().cursor.set(None);
        app().announce(t!("editor-deleted", count = it.selection.len()));
    }
}

fn terminate(it: &Situation) {
    let set = |name: String| Command::Change {
        at: Period::ZERO,
        target: it.selection[0].clone(),
        action: Change::Set {
            field: Name::Terminate.of(&name),
            value: "true".into(),
        },
    };
    edit(Command::Several(
        it.loose_relationships().into_iter().map(set).collect(),
    ));
}

/// In the middle of the last segment, where it can be seen and moved.
fn add_bend(it: &Situation) {
    if let Some(connection) = it.connection() {
        let segment = connection.bends().len();
        edit(connection.with_bend(
            segment,
            snap(connection.points[segment].midpoint(connection.end())),
        ));
    }
}

fn straighten(it: &Situation) {
    edit(Command::Bend {
        connection: it.selection[0].clone(),
        bends: Vec::new(),
        label_index: 0,
    });
}

fn colour(it: &Situation) {
    let colours = [
        ("editor-colour-none", None),
        ("editor-colour-blue", Some("#7fb8e6")),
        ("editor-colour-green", Some("#8fd0a4")),
        ("editor-colour-orange", Some("#f5b971")),
        ("editor-colour-purple", Some("#c3a6e8")),
        ("editor-colour-grey", Some("#c2c9cc")),
    ];
    let item = |(label, colour): (&str, Option<&str>)| {
        let command = Command::Colour {
            ids: it.selection.clone(),
            colour: colour.map(String::from),
        };
        MenuItem::new(t!(label), move || edit(command.clone()))
    };
    let at = it
        .at
        .or(it.node().map(|it| it.rect.center()))
        .unwrap_or_default();
    let at = stage().camera.get_untracked().to_screen(at) + stage().corner().to_vec2();
    open_menu(at.x, at.y, colours.map(item).to_vec());
}
