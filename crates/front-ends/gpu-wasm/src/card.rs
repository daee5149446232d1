//! The browser's GPU. After a failure it is opened afresh once, so a lost device costs only the task in hand.

use queens_board::CancelToken;
use queens_count::colour_split::{Halt, Task};
use queens_gpu::Feeder;

pub struct Card {
    feeder: Feeder,
    takes_software: bool,
    memory: u64,
}

impl Card {
    pub async fn open(takes_software: bool, memory: u64) -> Result<Self, Halt> {
        Ok(Self { feeder: Feeder::in_browser(takes_software).await?, takes_software, memory })
    }

    /// With no second try.
    pub async fn attempt(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        self.feeder.compute(task, self.memory, cancel).await
    }

    pub async fn compute(&mut self, task: &Task<'_>) -> Result<Vec<u128>, Halt> {
        let never = CancelToken::new();
        let cause = match self.attempt(task, &never).await {
            Err(cause) => cause,
            subtotals => return subtotals,
        };
        // Memory may have been short. Browsers free that of a device only some time after it is dropped.
        self.feeder.close();
        let again = async {
            *self = Self::open(self.takes_software, self.memory / 2).await?;
            self.attempt(task, &never).await
        };
        again.await.map_err(|halt| Halt::Failed(format!("{cause}, and then {halt}")))
    }
}
