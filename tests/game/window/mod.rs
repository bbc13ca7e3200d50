//! The real window, under Xvfb.

mod conditions;
mod desktop;
mod devices;
mod editing;
mod for_two;
mod keeping;
mod lettering;
mod monkey;
mod playing;

use desktop::Desktop;
