//! Why a request is refused.

/// The text of each is fit to show to a volunteer, except that of [`Error::Fatal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The request makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The token is nobody's.
    #[error("this campaign knows no such token")]
    UnknownToken,
    /// The volunteer may not do this.
    #[error("{0}")]
    Forbidden(String),
    /// There is no such thing.
    #[error("{0}")]
    NotFound(String),
    /// A limit has been reached.
    #[error("{0}")]
    Full(String),
    /// The disk or the processor failed. Memory may now be ahead of the disk, so the server must stop.
    #[error(transparent)]
    Fatal(#[from] queens_runtime::Error),
}

/// For the organiser, to whom every refusal is a fault of the request.
impl From<Error> for queens_runtime::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Fatal(error) => error,
            refusal => Self::Invalid(refusal.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Fatal(queens_runtime::Error::Machine(format!("the volunteers' database failed: {error}")))
    }
}
