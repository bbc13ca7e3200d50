//! The real window's figures. It needs a display, and prints what is named: see `scripts/bench`.

use std::{
    fs,
    time::{Duration, Instant},
};

use bevy::{
    app::MainScheduleOrder,
    diagnostic::FrameCount,
    ecs::schedule::ScheduleLabel,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::WindowEvent,
};
use bevy_egui::EguiPostUpdateSet;
use dragons_hollow::bench::{Library, Opening, Shared, SharedGame, built_in_descent, prepare};

const ROUNDS: usize = 200;
/// By then every cache has been filled once.
const SETTLED: usize = 20;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["empty"] => {
            let mut app = App::new();
            app.add_plugins((DefaultPlugins.build().disable::<PipelinedRenderingPlugin>(), first_frame));
            app.world_mut().spawn((Camera2d, Msaa::Off));
            app.run();
        }
        ["launch"] => open(Opening::Menu { offline: true }, first_frame),
        ["frame", "descent"] => {
            open(Opening::Descent { descent: built_in_descent().clone(), start: Some(1.into()) }, own_systems)
        }
        ["frame", name] => {
            let (source, seed) = (Library::default().source(name.as_ref()).unwrap(), Some(1));
            open(
                Opening::Level {
                    name: name.into(),
                    shared: Shared::Game(SharedGame { seed, ..source.into() }),
                    record: None,
                },
                own_systems,
            );
        }
        ["packs"] => open(Opening::Menu { offline: true }, opening_packs),
        ["rounds"] => open(Opening::Menu { offline: true }, rounds),
        _ => eprintln!("no figure is named {arguments:?}: run scripts/bench"),
    }
}

fn open(opening: Opening, measure: fn(&mut App)) {
    prepare(Library::default(), opening).unwrap().with(measure).run().unwrap();
}

fn press(world: &mut World, key_code: KeyCode) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        world.write_message(WindowEvent::KeyboardInput(KeyboardInput {
            key_code,
            logical_key: Key::Unidentified(NativeKey::Unidentified),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        }));
    }
}

/// Leaves as soon as a frame has been presented, without waiting to tidy up.
fn first_frame(app: &mut App) {
    app.add_systems(First, |frames: Res<FrameCount>| {
        if frames.0 == 2 {
            std::process::exit(0);
        }
    });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Around {
    Before,
    After,
}

#[derive(Resource, Default)]
struct Watch {
    began: Option<Instant>,
    total: Duration,
}

/// The mean milliseconds a frame in `Update` and in egui's pass, where our systems are, while it plays.
fn own_systems(app: &mut App) {
    const FRAMES: std::ops::Range<u32> = 30..230;
    let start = |mut watch: ResMut<Watch>| watch.began = Some(Instant::now());
    let stop = |mut watch: ResMut<Watch>| watch.total = watch.total + watch.began.unwrap().elapsed();
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Around::Before);
    order.insert_after(Update, Around::After);
    app.init_resource::<Watch>().add_systems(Around::Before, start).add_systems(Around::After, stop);
    app.add_systems(
        PostUpdate,
        (start.before(EguiPostUpdateSet::EndPass), stop.after(EguiPostUpdateSet::EndPass)),
    );
    app.add_systems(First, |world: &mut World| match world.resource::<FrameCount>().0 {
        frame if frame == FRAMES.start => {
            press(world, KeyCode::Space);
            world.insert_resource(Watch::default());
        }
        frame if frame == FRAMES.end => {
            println!("{}", world.resource::<Watch>().total.as_secs_f64() * 1e3 / FRAMES.len() as f64);
            world.write_message(AppExit::Success);
        }
        // A key that means nothing, lest the window rest if the game ends first.
        _ => press(world, KeyCode::F12),
    });
}

/// The most milliseconds that any frame takes before it is drawn, as the shelf of packs is opened and read.
fn opening_packs(app: &mut App) {
    use KeyCode::*;
    const KEYS: [KeyCode; 4] = [ArrowDown, Enter, ArrowUp, Enter];
    const FRAMES: std::ops::Range<u32> = 30..230;
    let start = |mut watch: ResMut<Watch>| watch.began = Some(Instant::now());
    let stop = |mut watch: ResMut<Watch>| watch.total = watch.total.max(watch.began.unwrap().elapsed());
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Around::Before);
    order.insert_after(PostUpdate, Around::After);
    app.init_resource::<Watch>().add_systems(Around::Before, start).add_systems(Around::After, stop);
    app.add_systems(First, |world: &mut World| match world.resource::<FrameCount>().0 {
        frame if frame + 1 == FRAMES.start => world.insert_resource(Watch::default()),
        // The keys lead through More games to Packs, with a frame for each, as a player's would have.
        frame if let Some(&key) = KEYS.get(frame.wrapping_sub(FRAMES.start) as usize) => press(world, key),
        frame if frame == FRAMES.end => {
            println!("{}", world.resource::<Watch>().total.as_secs_f64() * 1e3);
            world.write_message(AppExit::Success);
        }
        _ => press(world, F12),
    });
}

/// The entities and the resident memory after the last round, each over that after an early one.
fn rounds(app: &mut App) {
    use KeyCode::*;
    // One step a frame. A round plays and restarts the classic level, and visits each other mode.
    let shelf = |place: usize| [vec![Escape, ArrowRight], vec![ArrowRight; place], vec![Enter]].concat();
    let game = |place: usize| [shelf(3), vec![ArrowDown; place], vec![Enter]].concat();
    let steps = [
        shelf(2),
        vec![Period, Period],
        vec![KeyR],
        vec![Escape],
        shelf(1),
        vec![Enter],
        vec![Escape],
        vec![Escape],
        game(1),
        vec![Enter],
        vec![Period, KeyR, Escape],
        vec![Escape, Escape],
        game(2),
        vec![Enter],
        vec![KeyP],
        vec![],
        vec![Escape, ArrowLeft, Enter],
        vec![Escape, Escape],
        game(3),
        vec![Enter],
        vec![KeyP],
        vec![],
        vec![Escape, ArrowLeft, Enter],
        vec![Escape, Escape],
        shelf(0),
        vec![Escape],
        vec![Escape],
        shelf(4),
        vec![Enter],
        vec![Escape],
        vec![Escape],
    ];
    app.add_systems(Startup, |mut window: Single<&mut Window>| window.resolution.set(320.0, 180.0));
    let mut settled = [0.0; 2];
    app.add_systems(First, move |world: &mut World| {
        let frame = world.resource::<FrameCount>().0 as usize;
        match (frame / steps.len(), frame % steps.len()) {
            (SETTLED, 0) => settled = census(world),
            (round, 0) if round == SETTLED + ROUNDS => {
                let now = census(world);
                println!("{} {}", now[0] / settled[0], now[1] / settled[1]);
                world.write_message(AppExit::Success);
            }
            _ => {}
        }
        steps[frame % steps.len()].iter().for_each(|&key| press(world, key));
    });
}

fn census(world: &mut World) -> [f64; 2] {
    let memory = fs::read_to_string("/proc/self/statm").unwrap();
    [world.query::<Entity>().iter(world).count() as f64, memory.split(' ').nth(1).unwrap().parse().unwrap()]
}
