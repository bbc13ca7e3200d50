//! The classic level as one plain loop, written from the rules: the yardstick for the
//! game's odds and for its speed. Build it with `rustc --edition 2024 -O`.
//!
//! `baseline GAMES [FIRE_X FIRE_Y [WALL_X]]` prints the games won; -1 leaves a hazard out.

struct Dice(u64);

impl Dice {
    fn below(&mut self, n: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
        ((((z ^ (z >> 31)) >> 32) * n as u64) >> 32) as i32
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Fighter,
    Dragon,
    Hero,
}

#[derive(Clone, Copy)]
struct Actor {
    kind: Kind,
    x: i32,
    y: i32,
    health: i32,
    strength: i32,
    armour: i32,
}

fn play(dice: &mut Dice, fire: (i32, i32), wall: i32, cast: &mut Vec<Actor>) -> bool {
    let actor = |kind, x, y, health, strength, armour| Actor { kind, x, y, health, strength, armour };
    cast.clear();
    cast.push(actor(Kind::Hero, 1, 1 + dice.below(5), 15, 3, 3));
    cast.push(actor(Kind::Hero, 1, 1 + dice.below(5), 15, 5, 1));
    cast.push(actor(Kind::Dragon, 25, 3, 100, 100, 100));
    let mut sweep = 1;
    loop {
        if dice.below(10) < 6 {
            let (weakest, spread) = [(6, 3), (8, 4), (4, 2)][dice.below(3) as usize];
            let strength = weakest + dice.below(spread);
            cast.push(actor(Kind::Fighter, 25, 1 + dice.below(5), 5, strength, 0));
        }
        for i in (0..cast.len()).rev() {
            let mut mover = cast[i];
            if mover.health <= 0 {
                continue;
            }
            if mover.kind == Kind::Dragon {
                if !(1..=5).contains(&(mover.y + sweep)) {
                    sweep = -sweep;
                }
                mover.y += sweep;
            } else {
                mover.x += if mover.kind == Kind::Hero { 1 } else { -1 };
                let (top, bottom) = if mover.x == 26 { (2, 4) } else { (1, 5) };
                let (first, last) = ((mover.y - 1).max(top), (mover.y + 1).min(bottom));
                mover.y = first + dice.below(last - first + 1);
            }
            // Heroes stand first in the cast, so everyone else need look no further.
            let reach = if mover.kind == Kind::Hero { cast.len() } else { 2 };
            for other in cast[..reach].iter_mut().rev() {
                let foes = (other.kind == Kind::Hero) != (mover.kind == Kind::Hero);
                if foes && (other.x, other.y) == (mover.x, mover.y) && other.health > 0 && mover.health > 0 {
                    other.health -= (mover.strength - other.armour).max(0);
                    mover.health -= (other.strength - mover.armour).max(0);
                }
            }
            cast[i] = mover;
        }
        if cast.iter().any(|a| a.kind == Kind::Hero && a.health > 0 && a.x == 26) {
            return true;
        }
        for a in cast.iter_mut() {
            if fire.0 >= 0 {
                a.health -= [4, 2, 0][(a.x - fire.0).abs().max((a.y - fire.1).abs()).min(2) as usize];
            }
            a.health -= (a.x == wall) as i32;
        }
        cast.retain(|a| a.health > 0 && a.x > 0);
        if !cast.iter().any(|a| a.kind == Kind::Hero) {
            return false;
        }
    }
}

fn main() {
    let words: Vec<i32> = std::env::args().skip(1).map(|word| word.parse().unwrap()).collect();
    let word = |i: usize| words.get(i).copied().unwrap_or(-1);
    let mut dice = Dice(1225);
    let mut cast = Vec::new();
    let won = (0..word(0)).filter(|_| play(&mut dice, (word(1), word(2)), word(3), &mut cast)).count();
    println!("{won}");
}
