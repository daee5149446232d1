//! The thread on which the server recounts volunteers' tasks.

use std::thread;
use std::time::Duration;

use queens_campaign::recount::Recounter;
use queens_http::{self as http};
use queens_library::{CancelToken, Error};
use queens_runtime::Listener;

use crate::coordinator::CoordinatorHandle;

/// It ends with the coordinator's thread. A recount that is cut short is done again at the next start.
pub fn start(
    mut recounter: Recounter<'static>,
    handle: CoordinatorHandle,
    warnings: Listener,
    cancel: CancelToken,
) -> Result<(), Error> {
    let mut recount = move || -> Option<()> {
        let Some(check) = handle.wait_for(|coordinator, _| Ok(coordinator.next_check()))? else {
            thread::sleep(Duration::from_millis(100));
            return Some(());
        };
        let checked = check.run(&mut recounter, &cancel);
        if cancel.is_cancelled() {
            return None;
        }
        for caught in handle.wait_for(move |coordinator, now| coordinator.checked(&checked?, now))? {
            warnings.tell(format_args!(
                "dropped {}, whose result for task {} was wrong; their other tasks need another opinion",
                caught.host(),
                check.task
            ));
        }
        Some(())
    };
    thread::Builder::new().spawn(move || while recount().is_some() {}).map(drop).map_err(http::cannot_serve)
}
