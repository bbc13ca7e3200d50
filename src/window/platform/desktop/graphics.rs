//! Finding the graphics adapter. Left to itself, Bevy does not tell wgpu of the display, and OpenGL
//! then has no way to draw on it.

use std::sync::Arc;

use anyhow::Context;
use bevy::{
    prelude::*,
    render::{
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    window::PresentMode,
    winit::DisplayHandleWrapper,
};
use wgpu::{DeviceDescriptor, Instance, InstanceDescriptor, PowerPreference, RequestAdapterOptions};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

pub(super) fn find(DisplayHandleWrapper(display): &DisplayHandleWrapper) -> anyhow::Result<RenderCreation> {
    let instance =
        Instance::new(InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone())));
    // With no preference, a Vulkan driver in software would win over an OpenGL one in hardware.
    let options = RequestAdapterOptions { power_preference: PowerPreference::HighPerformance, ..default() };
    let adapter = block_on(instance.request_adapter(&options))
        .ok()
        .context("there is no graphics adapter: install a Vulkan or OpenGL driver, such as Mesa")?;
    let wishes = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) =
        block_on(adapter.request_device(&wishes)).context("cannot use the graphics adapter")?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

/// Under Wayland the usual mode waits for as long as the window is hidden, which would freeze a host.
pub(super) fn present_mode(DisplayHandleWrapper(display): &DisplayHandleWrapper) -> PresentMode {
    match display.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Wayland(_)) => PresentMode::Mailbox,
        _ => PresentMode::Fifo,
    }
}
