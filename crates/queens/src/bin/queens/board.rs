//! The options that describe a board.
