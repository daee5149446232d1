//! Saying "at most one of these" in conjunctive normal form.

/// Up to this many variables exclude each other pair by pair, which propagates fastest.
const PAIRWISE: usize = 16;
/// Longer lists are cut into groups of this many, each summed up by a new variable.
const GROUP: usize = 4;

/// Passes on the binary clauses that let at most one of `variables` be true: about three for each variable
/// of a long list. Variables count from 1 and a negative literal is false, as in DIMACS. New ones follow
/// `last_variable`.
pub fn at_most_one(mut variables: Vec<i32>, last_variable: &mut i32, mut add: impl FnMut([i32; 2])) {
    let mut start = 0;
    loop {
        let is_last = variables.len() - start <= PAIRWISE;
        let group = if is_last { &variables[start..] } else { &variables[start..start + GROUP] };
        for (index, &one) in group.iter().enumerate() {
            group[..index].iter().for_each(|&other| add([-other, -one]));
        }
        if is_last {
            return;
        }
        *last_variable += 1;
        group.iter().for_each(|&member| add([-member, *last_variable]));
        variables.push(*last_variable);
        start += GROUP;
    }
}
