//! The GPU engine as a WebAssembly module, for `web/shared/gpu/worker.js` in `pages`.
//!
//! `scripts/build-wasm` builds it, and `tests/web/gpu.test.js` tests it. For other targets it is empty.
#![cfg(target_arch = "wasm32")]

mod card;
mod timing;

use card::Card;
use queens_board::published;
use queens_count::Size;
use queens_count::colour_split::{self, Grain, Join, sample};
use queens_plan::{Numbering, Plan, PlanFile};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// The browser's GPU, which has passed the self-test. One call must end before the next is made.
#[wasm_bindgen]
pub struct Gpu {
    card: Card,
    campaign: Option<Plan>,
}

/// That of the program.
#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}

/// Q(n) in decimal, if it has been published.
#[wasm_bindgen]
pub fn published(n: usize) -> Option<String> {
    published::solutions(n).map(|count| count.to_string())
}

fn whole_count(n: usize) -> Result<colour_split::Plan, JsError> {
    Ok(colour_split::Plan::new(Size::new(n)?, Join::Star, Grain::of_gpu(n)))
}

#[wasm_bindgen]
impl Gpu {
    /// It keeps within about so many bytes of the device's memory.
    pub async fn open(takes_software: bool, memory: f64) -> Result<Gpu, JsError> {
        Ok(Self { card: Card::open(takes_software, memory as u64).await?, campaign: None })
    }

    /// Takes up a campaign, from the lines of its plan.
    pub fn join(&mut self, description: &str) -> Result<(), JsError> {
        let PlanFile { plan, numbering, .. } =
            PlanFile::of_campaign(description).map_err(|it| JsError::new(&it))?;
        self.campaign = (numbering == Numbering::Blank(Join::Star)).then_some(plan);
        self.campaign.as_ref().map(drop).ok_or_else(|| JsError::new("a GPU does only tasks of numbering 2"))
    }

    /// The subtotals of a task of the campaign, in decimal.
    pub async fn compute(&mut self, task: u64) -> Result<Vec<String>, JsError> {
        let plan = self.campaign.as_ref().and_then(Plan::terms).filter(|plan| task < plan.len());
        let plan = plan.ok_or_else(|| JsError::new(&format!("there is no task {task}")))?;
        Ok(self.card.compute(&plan.task(task)).await?.iter().map(u128::to_string).collect())
    }

    /// How many times faster than this thread it is, on a task of the campaign or else of size `n`. Unless it
    /// `is_patient`, a slower device is stopped, and gets 0. It fails if the two disagree.
    pub async fn race(&mut self, n: usize, is_patient: bool) -> Result<f64, JsError> {
        Ok(match self.campaign.as_ref().and_then(Plan::terms) {
            Some(plan) => timing::race(&mut self.card, plan, is_patient).await?,
            None => timing::race(&mut self.card, &whole_count(n)?, is_patient).await?,
        })
    }

    /// Has the kernels for size `n` compiled, so that a count can be timed without that.
    pub async fn prepare(&mut self, n: usize) -> Result<(), JsError> {
        Ok(timing::warm_up(&mut self.card, &whole_count(n)?).await?)
    }

    /// Q(n), in decimal. `on_progress` gets the share that is done.
    pub async fn count(&mut self, n: usize, on_progress: js_sys::Function) -> Result<String, JsValue> {
        let (plan, mut solutions, mut cost) = (whole_count(n)?, 0, 0.0);
        let stride = sample::golden_stride(plan.len());
        for task in (1..=plan.len()).map(|turn| plan.task(turn * stride % plan.len())) {
            solutions += self.card.compute(&task).await.map_err(JsError::from)?.iter().sum::<u128>();
            cost += task.cost();
            on_progress.call1(&JsValue::NULL, &(cost / plan.cost()).min(1.0).into())?;
        }
        Ok(solutions.to_string())
    }

    /// The hours that Q(n) would take, and their standard error.
    pub async fn project(&mut self, n: usize) -> Result<Vec<f64>, JsError> {
        Ok(timing::project(&mut self.card, Size::new(n)?).await?.into())
    }
}
