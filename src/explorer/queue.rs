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
    in_order: VecDeque<QueuedLabel>,
    others: BinaryHeap<Reverse<QueuedLabel>>,
}

/// A label's cost, and its index in the router's list.
type QueuedLabel = (u32, u32);

impl Queue {
    pub fn new(plain_move: u32) -> Self {
        Self { plain_move, last_taken: 0, in_order: VecDeque::new(), others: BinaryHeap::new() }
    }

    /// Adds a label. Its cost must be no less than that of the last one taken, and its index greater than any
    /// before.
    pub fn push(&mut self, cost: u32, index: u32) {
        if cost - self.last_taken == self.plain_move {
            self.in_order.push_back((cost, index));
        } else {
            self.others.push(Reverse((cost, index)));
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        let best_other = self.others.peek().map(|&Reverse(other)| other);
        let plain = self.in_order.pop_front_if(|first| best_other.is_none_or(|other| *first < other));
        let (cost, index) = plain.or_else(|| self.others.pop().map(|Reverse(other)| other))?;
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
        let mut queue = Queue::new(2);
        let mut heap = BinaryHeap::new();
        let mut dice = Dice::new(1);
        let mut least = 0;
        for index in 0..2_000 {
            if dice.chance(0.6) {
                let cost = least + dice.below(5) as u32;
                queue.push(cost, index);
                heap.push(Reverse((cost, index)));
            } else {
                let expected = heap.pop();
                assert_eq!(queue.pop(), expected.map(|Reverse((_, index))| index));
                least = expected.map_or(least, |Reverse((cost, _))| cost);
            }
        }
    }
}
