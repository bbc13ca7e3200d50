//! Random clicks and keys, starting from each screen.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::Desktop;

/// With no slash, whatever is saved stays in the test's own home.
const KEYS: &str = "Return Return Return space space Left Left Right Right Up Up Down Down Escape Tab BackSpace \
    Delete Home F1 F2 F5 F11 0 1 2 3 4 5 6 a b c d e f g h i k m n o p q r s t v w z period period minus equal \
    ctrl+s ctrl+z ctrl+y ctrl+c ctrl+x ctrl+v";
/// The keys that lead there from the title, through each screen on the way.
const STARTS: [&[(&str, &str)]; 11] = [
    &[],
    &[("Descent", "Return Escape Return")],
    &[("Play", "Right Right Return")],
    &[("Play", "Right Return Return")],
    &[("Play", "Down Return Down Return Up Return")],
    &[("Lobby", "Down Return Down Down Return Return"), ("Duel", "p")],
    &[("Lobby", "Down Return Down Down Return Up Return"), ("Duel", "Down Right p")],
    &[("Lobby", "Down Return Down Down Down Return Return"), ("Saucer", "p")],
    &[("Editor", "Left Left Left Left Return Down Return")],
    &[("Editor", "Left Left Left Left Return Down Down Down Return")],
    &[("Settings", "Left Left Return")],
];
const INPUTS_A_START: usize = 200;
/// Several, so that some fall within one frame.
const AT_ONCE: usize = 4;
/// Small, so that frames are quick.
const WINDOW: (u32, u32) = (640, 360);

fn random_input(dice: &mut Xoshiro256PlusPlus) -> String {
    let pointer = format!("mousemove {} {}", dice.random_range(3..WINDOW.0), dice.random_range(3..WINDOW.1));
    match dice.random_range(0..20) {
        0..11 => format!("key {}", KEYS.split_whitespace().collect::<Vec<_>>().choose(dice).unwrap()),
        11..17 => format!("{pointer} click --delay 0 1"),
        17 => format!("{pointer} click --delay 0 {}", dice.random_range(2..=5)),
        _ => format!("mousedown 1 {pointer} mouseup 1"),
    }
}

#[test]
fn two_thousand_random_clicks_and_keys_cause_no_panic() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for start in STARTS {
        let mut done = 0;
        // It begins again whenever it has quit the game.
        while done < INPUTS_A_START {
            let mut desktop = Desktop::open("--offline");
            desktop.resize(WINDOW);
            for (screen, keys) in start {
                desktop.go_to(screen, &format!("key {keys}"));
            }
            while done < INPUTS_A_START && desktop.game.0.try_wait().unwrap().is_none() {
                desktop.xdotool(&[(); AT_ONCE].map(|()| random_input(&mut dice)).join(" "));
                desktop.settle();
                done += AT_ONCE;
            }
            let is_well = desktop.game.0.try_wait().unwrap().is_none_or(|status| status.success());
            assert!(is_well && desktop.count("panicked") == 0, "{}", desktop.read("stderr"));
        }
    }
}
