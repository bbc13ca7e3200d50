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

use super::{Coat, pen::Easel, prose};
use crate::window::{
    Frame,
    art::{Ink, font},
    layout::Layout,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, dress.before(EguiPreUpdateSet::BeginPass).run_if(run_once));
    app.add_systems(Update, scale.after(Frame::Arrange));
    app.add_systems(EguiPrimaryContextPass, backdrop.in_set(Coat::Backdrop));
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
            (widget.bg_fill, widget.corner_radius) = (ink.into(), egui::CornerRadius::ZERO);
        }
    });
    Ok(())
}

fn scale(layout: Res<Layout>, window: Single<&Window>, mut context: Single<&mut EguiContext>) {
    context.get_mut().set_zoom_factor(layout.scale / window.scale_factor());
}

/// Hides whatever of the board lies outside the stage.
fn backdrop(mut easel: Easel) {
    let stage = easel.layout.stage;
    let pen = easel.pen("backdrop");
    // A letter is invisible in the frame in which egui first draws it, so all are set before they are needed.
    for times in [1.0, 2.0] {
        pen.lay_out(prose::enlarged(&String::from_iter(('!'..='~').chain('←'..='↓')), Ink::BONE, times));
    }
    for side in [
        Rect::everything_above(stage.top()),
        Rect::everything_below(stage.bottom()),
        Rect::everything_left_of(stage.left()),
        Rect::everything_right_of(stage.right()),
    ] {
        pen.fill(side.intersect(pen.window().expand(2.0)), Ink::NIGHT);
    }
}
