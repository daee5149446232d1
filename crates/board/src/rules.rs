//! What attacks what.

use std::fmt;

/// What is placed. Every piece attacks along its row and its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Also attacks along both diagonals.
    #[default]
    Queen,
    /// Attacks nothing more.
    Rook,
    /// A queen that also moves as a knight.
    Superqueen,
    /// Also attacks along the diagonal where row + column is constant.
    Semiqueen,
}

/// A piece, and the shape of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// What is placed.
    pub piece: Piece,
    /// Whether diagonals wrap around the edges.
    pub torus: bool,
}

impl Piece {
    /// Every piece.
    pub const ALL: &[Self] = &[Self::Queen, Self::Rook, Self::Superqueen, Self::Semiqueen];

    /// The piece's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Superqueen => "superqueen",
            Self::Semiqueen => "semiqueen",
        }
    }

    /// Whether it attacks where row + column is constant.
    pub fn attacks_rising(self) -> bool {
        self != Self::Rook
    }

    /// Whether it attacks where row - column is constant.
    pub fn attacks_falling(self) -> bool {
        matches!(self, Self::Queen | Self::Superqueen)
    }

    /// Whether it attacks a knight's move away.
    pub fn attacks_as_knight(self) -> bool {
        self == Self::Superqueen
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Rules {
    /// These rules, if they make sense.
    ///
    /// # Errors
    /// For rooks or superqueens on a torus.
    pub fn new(piece: Piece, torus: bool) -> Result<Self, crate::InvalidPuzzle> {
        let reason = match piece {
            Piece::Rook if torus => "a rook has no diagonals to wrap",
            Piece::Superqueen if torus => {
                "only diagonals wrap, and a superqueen's knight moves would have to as well"
            }
            _ => return Ok(Self { piece, torus }),
        };
        Err(crate::InvalidPuzzle(format!("a {piece} cannot be placed on a torus: {reason}")))
    }
}
