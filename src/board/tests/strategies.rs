//! Random levels and placements, for property tests.

use std::sync::Arc;

use proptest::prelude::*;

use crate::{grid::Cell, level::Level, level_file::Source};

const KINDS: [&str; 12] = [
    "Timmy",
    "Explorer",
    "Dorc",
    "Dragon",
    "Troll",
    "Hound",
    "Salamander",
    "Sentinel",
    "ElderDragon",
    "K0",
    "K1",
    "K1",
];
const HAZARDS: [&str; 14] = [
    "Fireball",
    "ArrowWall",
    "RollingFireball",
    "Lure",
    "Frost",
    "Boulder",
    "Keg",
    "Oil",
    "H0",
    "H0",
    "H1",
    "H1",
    "H2",
    "H2",
];

/// Writes a field with one of these values, or leaves it out.
fn any_field(name: &'static str, values: &'static [&str]) -> impl Strategy<Value = String> {
    let field = move |value: Option<&str>| value.map_or(String::new(), |value| format!("{name}: {value}, "));
    prop::option::of(prop::sample::select(values)).prop_map(field)
}

fn any_gait() -> impl Strategy<Value = String> {
    any_field(
        "gait",
        &["March", "Wary", "Heedless", "Seek", "Halt", "Covet", "Stalk", "Weave", "Hunt", "Sweep", "Guard"],
    )
}

fn any_kind() -> impl Strategy<Value = String> {
    let fields = vec![
        any_field("like", &KINDS[..9]).boxed(),
        any_gait().boxed(),
        any_field("health", &["1", "7", "30"]).boxed(),
        any_field("fireproof", &["true"]).boxed(),
        any_field("behaviours", &["[Casts(H0, 1)]", "[Casts(H1, 2)]", "[Casts(Frost, 4)]"]).boxed(),
    ];
    fields.prop_map(|fields| fields.concat())
}

fn any_hazard() -> impl Strategy<Value = String> {
    let rows = |count| prop::collection::vec("[ 0-4][0-9][ 0-4]", count);
    let shape = prop_oneof![
        rows(3).prop_map(|rows| format!("shape: {rows:?}, ")),
        (rows(1), rows(3)).prop_map(|(shape, pull)| format!("shape: {shape:?}, pull: {pull:?}, ")),
        rows(1).prop_map(|rows| format!("shape: {rows:?}, spans: Column, ")),
        Just("spans: Row, ".into()),
    ];
    let fields = vec![
        shape.boxed(),
        any_field("lasts", &["1", "2", "5"]).boxed(),
        any_field("delay", &["1", "3"]).boxed(),
        any_field("fire", &["false"]).boxed(),
        any_field("solid", &["true", "false", "false"]).boxed(),
        any_field("sudden", &["true"]).boxed(),
        any_field("behaviours", &["[Rolls]", "[Freezes, Rolls]", "[Kindles(H1)]", "[Kindles(H2), Freezes]"])
            .boxed(),
    ];
    fields.prop_map(|fields| fields.concat())
}

/// Gives a small level that defines two kinds and three hazards of its own, and deals every hazard.
pub fn any_level() -> impl Strategy<Value = Arc<Level>> {
    level_with([any_kind(), any_kind()], [(); 3].map(|()| any_hazard()), Just(Default::default()))
}

/// Gives such a level whose pieces have random triggers, with random relics and statuses.
pub fn any_level_with_triggers() -> impl Strategy<Value = Arc<Level>> {
    let kind = || {
        let fields = (any_gait(), any_field("health", &["1", "7", "30"]), any_reactions(KINDS_TRIGGERS));
        fields.prop_map(|(gait, health, reactions)| format!("{gait}{health}behaviours: [{reactions}]"))
    };
    let hazard = || {
        let shape = prop::sample::select(&[r#"["0"]"#, r#"["121"]"#, r#"["000", "030", "000"]"#][..]);
        let fields = (shape, any_field("lasts", &["1", "5"]), any_reactions(HAZARDS_TRIGGERS));
        fields
            .prop_map(|(shape, lasts, reactions)| format!("shape: {shape}, {lasts}behaviours: [{reactions}]"))
    };
    let of_a_relic = prop::sample::select(
        &["Armour(Heroes, 2)", "Ward(Anyone, 1)", "Damage(Fires, 1)", "Heat(H0, 3)", "Lasts(Hazards, 2)"][..],
    );
    let of_a_status = prop::sample::select(&["Armour(3)", "Strength(-2)", "Ward(2)"][..]);
    let passives =
        (of_a_relic, any_reactions(RELICS_TRIGGERS), of_a_status, any_reactions(STATUSES_TRIGGERS));
    let passives = passives.prop_map(|(relic, its_reactions, status, reactions)| {
        let define = format!(
            "relics: [(name: R0, behaviours: [{relic}, {its_reactions}])],
             statuses: [(name: S0, behaviours: [{status}, {reactions}])]"
        );
        (define, "relics: [R0],")
    });
    level_with([kind(), kind()], [hazard(), hazard(), hazard()], passives)
}

const KINDS_TRIGGERS: &[&str] = &["Every(2)", "Swerves", "Wounded", "Dies", "Dies(Monsters)"];
const HAZARDS_TRIGGERS: &[&str] =
    &["Touches(Anyone)", "Touches(Monsters)", "Entered(Anyone)", "Wounded(Heroes)"];
const STATUSES_TRIGGERS: &[&str] = &["Every(1)", "Swerves", "Wounded"];
const RELICS_TRIGGERS: &[&str] = &[
    "Swerves(Anyone)",
    "Pushed(Anyone)",
    "Brawls(Anyone)",
    "Takes(Anyone)",
    "Gets(Anyone, S0)",
    "Wounded(Boss)",
    "Wounded(Monsters)",
    "Dies(Anyone)",
];

/// Writes one or two reactions with these triggers, each of which is about an actor.
fn any_reactions(triggers: &'static [&str]) -> impl Strategy<Value = String> {
    let effects = &[
        "Push(North)",
        "Push(West)",
        "Hurt(2)",
        "Heal(2)",
        "Summon(Blob)",
        "Become(K1)",
        "Afflict(S0, 2)",
        "Teleport(H0)",
        "Place(H1)",
        "Clear(H2)",
        "Brawl",
        "On(InLine(3), Hurt(1))",
        "Gold(1)",
        "On(Elsewhere, Place(H0))",
        "On(Ahead(2), Summon(Blob))",
        "On(Hottest, Place(H1))",
        "If(Under(H1), Count)",
    ];
    let wrappers =
        &["_", "_", "On(Near(Anyone), _)", "On(Attacker, _)", "Unless(Has(S0), _)", "If(InFire, _)"];
    let effect = (prop::sample::select(&wrappers[..]), prop::sample::select(&effects[..]))
        .prop_map(|(wrapper, effect)| wrapper.replace('_', effect));
    let reaction = (prop::sample::select(triggers), prop::collection::vec(effect, 1..3)).prop_map(
        |(trigger, effects)| {
            let effects = format!("[{}]", effects.join(", "));
            if trigger.starts_with("Dies") {
                format!("When({trigger}, [Summon(Blob), On(NearestFoe, {effects})])")
            } else {
                format!("When({trigger}, {effects})")
            }
        },
    );
    prop::collection::vec(reaction, 1..3).prop_map(|reactions| reactions.join(", "))
}

/// `more` gives further fields of `define`, and further fields of the level.
fn level_with(
    kinds: [impl Strategy<Value = String>; 2],
    hazards: [impl Strategy<Value = String>; 3],
    more: impl Strategy<Value = (String, &'static str)>,
) -> impl Strategy<Value = Arc<Level>> {
    let rows = prop::collection::vec(
        prop::collection::vec(prop::sample::select(&b"            ***:T-~Bakd"[..]), 9),
        5,
    );
    let role = (prop::sample::select(&KINDS[..]), any_gait(), 1..30);
    let goal = prop::sample::select(&[('E', ""), ('g', ""), ('E', "defeat: K0")][..]);
    let parts = (rows, prop::collection::vec(role, 0..6), goal, kinds, hazards, more);
    parts.prop_filter_map(
        "a valid level",
        |(rows, cast, (symbol, goal), kinds, hazards, (passives, held))| {
            let row = |row: &Vec<u8>| format!("{}{symbol}", String::from_utf8_lossy(row));
            let role = |(kind, gait, health)| {
                format!("(kind: {kind}, {gait} health: {health}, at: (0, 0), to: (8, 4)),")
            };
            let define = |letter, all: &[String]| -> String {
                all.iter()
                    .enumerate()
                    .map(|(nth, fields)| format!("(name: \"{letter}{nth}\", {fields}),"))
                    .collect()
            };
            let text = format!(
                "Board(map: {:?}, turns: 25, hand: {HAZARDS:?}, {held}
             define: (kinds: [{}], hazards: [{}], {passives}),
             cast: [(kind: Harold, at: (0, 0), to: (1, 4)), (kind: K0, at: (5, 0), to: (8, 4)), {}],
             spawners: [(kinds: [Dorc, Borc, K1], chance: 0.5, at: (7, 0), to: (8, 4))], {goal})",
                rows.iter().map(row).collect::<Vec<_>>(),
                define('K', &kinds),
                define('H', &hazards),
                cast.into_iter().map(role).collect::<String>(),
            );
            Source::new("any.ron", text).parse().ok().map(Arc::new)
        },
    )
}

/// Gives a hazard's name and a cell for each turn, whether or not the rules allow it there.
pub fn any_placements() -> impl Strategy<Value = Vec<(&'static str, Cell)>> {
    let cell = (-1..11, -1..6).prop_map(|(x, y)| Cell::new(x, y));
    prop::collection::vec((prop::sample::select(&HAZARDS[..]), cell), 25)
}
