//! Boards as text, in and out.

use std::collections::BTreeSet;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use queens::{Base, Board, CancelToken, Diagonal, Error, Format, Reader, Solution, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Body, MAX_POSITION, Position, at_most, named, pairs};
use crate::view::MAX_SIZE;
use crate::view::work::Work;

/// The formats that draw every square take n² bytes or more.
const MAX_DRAWN: usize = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Read {
    text: String,
    n: Option<usize>,
    base: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Write {
    columns: Vec<u32>,
    format: String,
}

pub fn routes() -> Router<Work> {
    let read = async |State(work): State<Work>, Body(request): Body<Read>| {
        work.short(|cancel| read(request, cancel)).await
    };
    let write =
        async |State(work): State<Work>, Body(request): Body<Write>| work.short(|_| write(request)).await;
    Router::new().route("/read", post(read)).route("/write", post(write))
}

fn read(Read { text, n, base }: Read, cancel: &CancelToken) -> Result<Json<Position>, Error> {
    let mut reader = Reader::new().cancel_token(cancel);
    if let Some(n) = n {
        reader = reader.size(at_most("the board's size", n, MAX_POSITION)?);
    }
    if let Some(base) = base {
        reader = reader.base([Base::Zero, Base::One][at_most("the base", base, 1)?]);
    }
    let board = reader.board(text.as_bytes())?;
    let n = at_most("the board's size", board.size(), MAX_POSITION)?;
    Ok(Json(Position { n, queens: pairs(board.queens()), blocked: pairs(forbidden_squares(&board)) }))
}

fn forbidden_squares(board: &Board) -> BTreeSet<Square> {
    let (n, excluded) = (board.size(), board.excluded().iter().collect::<BTreeSet<_>>());
    let on_diagonals = excluded.into_iter().flat_map(|&diagonal| {
        (0..n).filter_map(move |row| {
            let column = match diagonal {
                Diagonal::Rising(number) => number.checked_sub(row),
                Diagonal::Falling(number) => (row + n - 1).checked_sub(number),
            };
            column.filter(|&column| column < n).map(|column| Square::new(row, column))
        })
    });
    board.blocked().iter().copied().chain(on_diagonals).collect()
}

fn write(Write { columns, format }: Write) -> Result<Json<Value>, Error> {
    let format = named("format", &format, Format::ALL, Format::name)?;
    let draws_squares = matches!(format, Format::Board | Format::Matrix | Format::Svg);
    let n = at_most(
        "the board's size in this format",
        columns.len(),
        if draws_squares { MAX_DRAWN } else { MAX_SIZE },
    )?;
    columns.iter().try_for_each(|&column| at_most("a column", column as usize, n - 1).map(drop))?;
    Ok(Json(json!({ "text": queens::to_text(&Solution::from(columns), format)? })))
}
