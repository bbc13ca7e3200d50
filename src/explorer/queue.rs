//! A route's labels, cheapest first and among equals oldest first.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

/// Most labels cost one plain move more than the last one taken, so they come already in order, and
/// only the rest need a heap.
pub struct Queue {
    plain_move: u32,
    last_taken: u32,
    in_order: VecDeque<Entry>,
    others: BinaryHeap<Reverse<Entry>>,
}

/// A cost and an index.
type Entry = (u32, u32);

impl Queue {
    pub fn new(plain_move: u32) -> Self {
        Self { plain_move, last_taken: 0, in_order: VecDeque::new(), others: BinaryHeap::new() }
    }

    /// The cost is no less than that of the last taken, and the index is greater than any before.
    pub fn push(&mut self, cost: u32, index: u32) {
        match cost - self.last_taken == self.plain_move {
            true => self.in_order.push_back((cost, index)),
            false => self.others.push(Reverse((cost, index))),
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        let rival = self.others.peek();
        let plain = self.in_order.pop_front_if(|first| rival.is_none_or(|rival| *first < rival.0));
        let (cost, index) = plain.or_else(|| Some(self.others.pop()?.0))?;
        self.last_taken = cost;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pieces::Dice;

    #[test]
    fn it_gives_what_a_heap_would() {
        let (mut queue, mut heap, mut dice, mut least) = (Queue::new(2), BinaryHeap::new(), Dice::new(1), 0);
        for index in 0..2_000 {
            if dice.chance(0.6) {
                let cost = least + dice.below(5) as u32;
                queue.push(cost, index);
                heap.push(Reverse((cost, index)));
            } else {
                let expected = heap.pop().map(|it| it.0);
                assert_eq!(queue.pop(), expected.map(|it| it.1));
                least = expected.map_or(least, |it| it.0);
            }
        }
    }
}
