//! A slider, to stand beside the typed field of the same value.

use headroom_flow::fields::Slider;
use leptos::{prelude::*, task::spawn_local};

use super::{Handler, Setter, Source, Text};
use crate::app::app;

#[derive(Clone, Copy, Default)]
struct Drag {
    /// A finger, a button or a key is down.
    is_held: bool,
    is_by_key: bool,
    /// The position that is still to be set.
    next: Option<usize>,
    /// The run has not caught up with the last position yet.
    is_setting: bool,
    has_begun: bool,
}

/// A value is set only once the last has been drawn, so a drag goes as fast as the run can follow.
/// `value` is what a screen reader says, and `on_grab` runs before a drag sets anything.
#[component]
pub fn SliderBar(
    label: Text,
    slider: Source<Slider>,
    position: Source<usize>,
    value: Text,
    #[prop(optional)] on_grab: Option<Handler>,
    on_set: Setter,
) -> AnyView {
    let app = app();
    let drag = StoredValue::new(Drag::default());
    let thumb = RwSignal::new(None::<usize>);
    let end_if_over = move || {
        let now = drag.try_get_value().unwrap_or_default();
        if now.has_begun && !now.is_held && !now.is_setting {
            drag.set_value(Drag::default());
            thumb.set(None);
            app.end_slide();
        }
    };
    let hold = move |is_held, is_by_key| {
        drag.try_update_value(|it| (it.is_held, it.is_by_key) = (is_held, is_by_key));
        end_if_over();
    };
    // The edit can remove the slider, as when a lesson is repaired.
    on_cleanup(move || {
        if drag.try_get_value().is_some_and(|it| it.has_begun) {
            app.end_slide();
        }
    });

    let stops = slider.clone();
    let on_input = move |event| {
        let at = event_target_value(&event).parse().ok();
        thumb.set(at);
        let before = drag.get_value();
        drag.update_value(|it| (it.next, it.is_setting, it.has_begun) = (at, true, true));
        if !before.has_begun {
            app.begin_slide();
            on_grab.iter().for_each(Handler::run);
        }
        if before.is_setting {
            return;
        }
        let (stops, on_set) = (stops.clone(), on_set.clone());
        spawn_local(async move {
            loop {
                // Views put their questions about the last change in the next tick.
                leptos::task::tick().await;
                app.answered().await;
                let Some(at) = drag.try_update_value(|it| it.next.take()).flatten() else {
                    break;
                };
                untrack(|| on_set.set(stops.get().value(at).into()));
            }
            drag.try_update_value(|it| it.is_setting = false);
            end_if_over();
        });
    };
    // Some browsers tell of a pointer's release only by this event.
    let on_change = move |_| {
        if !drag.get_value().is_by_key {
            hold(false, false);
        }
    };

    let last = Source::from(move || slider.get().last());
    let shown = Source::from(move || thumb.try_get().flatten().unwrap_or_else(|| position.get()));
    let (at, of) = (shown.clone(), last.clone());
    let share = Text::from(move || (at.get() as f64 / of.get() as f64).to_string());
    let most = last.clone();
    // A new `max` can have cut the value short, so it is set again.
    let place = Text::from(move || shown.get().min(most.get()).to_string());
    view! {
        <input
            type="range"
            class="slider"
            title=label
            aria-valuetext=value
            max=Text::from(move || last.get().to_string())
            prop:value=move || place.get()
            style=("--share", move || share.get())
            on:pointerdown=move |_| hold(true, false)
            on:keydown=move |_| hold(true, true)
            on:pointerup=move |_| hold(false, false)
            on:pointercancel=move |_| hold(false, false)
            on:keyup=move |_| hold(false, false)
            on:blur=move |_| hold(false, false)
            on:input=on_input
            on:change=on_change
        />
    }
    .into_any()
}
