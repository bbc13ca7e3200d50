//! The real window, under Xvfb.

mod conditions;
mod desktop;
mod editing;
mod for_two;
mod monkey;
mod playing;

use desktop::Desktop;
