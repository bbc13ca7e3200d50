//! Dresses egui in the game's lettering and palette, at the layout's scale.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPreUpdateSet, EguiPrimaryContextPass,
    egui::{
        self, FontData, FontFamily, FontTweak, Rect,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
        style::ScrollStyle,
    },
};

use super::{Canvas, Layout, Painting, Stage, UiLayer, text};
use crate::window::{
    art::{Ink, font},
    state::FrameSet,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, dress.before(EguiPreUpdateSet::BeginPass).run_if(run_once));
    app.add_systems(Update, scale.in_set(FrameSet::Layout));
    app.add_systems(EguiPrimaryContextPass, backdrop.in_set(UiLayer::Backdrop));
}

fn dress(mut context: Single<&mut EguiContext>) -> Result {
    let context = context.get_mut();
    let crisp = FontTweak { hinting: Some(false), subpixel_binning: Some(false), ..default() };
    let first = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest };
    context.add_font(FontInsert::new(
        "hollow",
        FontData::from_owned(font::true_type()?).tweak(crisp),
        vec![first],
    ));
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.tessellation_options.feathering = false;
    });
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = egui::Vec2::ZERO;
        style.spacing.scroll = ScrollStyle { bar_width: 3.0, bar_inner_margin: 1.0, ..ScrollStyle::solid() };
        style.spacing.scroll.fade.strength = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.animation_time = 0.0;
        style.visuals.text_cursor =
            egui::style::TextCursorStyle { stroke: (1.0, Ink::GOLD).into(), blink: false, ..default() };
        style.visuals.selection.bg_fill = Ink::NAVY.into();
        style.visuals.extreme_bg_color = Ink::NIGHT.into();
        let widgets = &mut style.visuals.widgets;
        for (widget, ink) in [
            (&mut widgets.inactive, Ink::STONE),
            (&mut widgets.hovered, Ink::BRASS),
            (&mut widgets.active, Ink::GOLD),
        ] {
            widget.bg_fill = ink.into();
            widget.corner_radius = egui::CornerRadius::ZERO;
        }
    });
    Ok(())
}

fn scale(layout: Res<Layout>, window: Single<&Window>, mut context: Single<&mut EguiContext>) {
    context.get_mut().set_zoom_factor(layout.scale / window.scale_factor());
}

/// Hides whatever of the board lies outside the stage.
fn backdrop(mut canvas: Canvas, stage: Res<Stage>) {
    let stage = stage.rect;
    let ui = canvas.region("backdrop", stage);
    // A letter is invisible in the frame in which egui first draws it, so all are set before they are needed.
    let alphabet = text(String::from_iter(('!'..='~').chain('←'..='↓')), Ink::BONE);
    alphabet.size(&ui);
    alphabet.large().size(&ui);
    for side in [
        Rect::everything_above(stage.top()),
        Rect::everything_below(stage.bottom()),
        Rect::everything_left_of(stage.left()),
        Rect::everything_right_of(stage.right()),
    ] {
        ui.fill(side.intersect(ui.clip_rect()), Ink::NIGHT);
    }
}
