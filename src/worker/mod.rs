//! What a worker does: it takes bytes and returns bytes.

mod files;
mod scorm;
mod still;

use std::cell::RefCell;

use headroom_engine::Engine;
use headroom_text::Lang;

use crate::{
    host::{Failure, speak},
    in_part,
};

/// Takes the details of a request, and its bytes.
pub type Service = fn(&str, &[u8]) -> Vec<u8>;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static DIAGNOSIS: RefCell<headroom_diagnosis::Service> = RefCell::default();
}

/// A request is the name of a service, and after a space its details.
pub fn details(request: &str) -> &str {
    request.split_once(' ').map_or("", |it| it.1)
}

/// Fetches the code and the language that a request needs.
pub async fn service(request: &str) -> Result<Service, Failure> {
    speak(Lang::from_code(details(request)).unwrap_or_default()).await?;
    match request.split(' ').next().unwrap_or_default() {
        "engine" => Ok(|_, bytes| ENGINE.with_borrow_mut(|it| it.handle_bytes(bytes))),
        "diagnosis" => {
            in_part!(diagnosis, || -> Service {
                |_, bytes| DIAGNOSIS.with_borrow_mut(|it| it.handle_bytes(bytes))
            })
            .await
        }
        name => in_part!(files, |name: &str| -> Service { for_files(name) }).await,
    }
}

fn for_files(name: &str) -> Service {
    match name {
        "nifi" => files::nifi,
        "history" => files::history,
        "arrange" => |_, bytes| headroom_scene::arrange::handle(bytes),
        "scorm" => scorm::package,
        "still" => still::picture,
        _ => |_, _| Vec::new(),
    }
}
