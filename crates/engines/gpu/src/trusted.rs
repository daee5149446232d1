//! Compiles a shader without the counter that naga adds to every loop, which is a tenth of some kernels.
#![allow(unsafe_code)]

/// Every loop in `source` must end. Its arrays' bounds are still checked, and a browser checks all that it wants to.
pub(crate) fn module(device: &wgpu::Device, source: String) -> wgpu::ShaderModule {
    let descriptor =
        wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(source.into()) };
    let checks =
        wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
    // SAFETY: only this crate's own shaders come here. Each of their loops counts up to a bound, walks a finite tree
    // (`search`), stays within its sources (`next_block`), or takes masks from a finite round (`make_list`).
    unsafe { device.create_shader_module_trusted(descriptor, checks) }
}
