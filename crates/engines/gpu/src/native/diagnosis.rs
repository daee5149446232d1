//! Guesses why no GPU is to be seen. Rented machines often have one that CUDA can use and Vulkan cannot.

use std::path::Path;

const NO_DRIVER: &str =
    "It needs a driver for Vulkan, Metal or Direct3D 12, and on Linux also the Vulkan loader (libvulkan1)";

/// The folders in which Linux's Vulkan loader looks for drivers, unless it is told otherwise.
const DRIVER_FOLDERS: [&str; 4] = [
    "/etc/vulkan/icd.d",
    "/etc/xdg/vulkan/icd.d",
    "/usr/share/vulkan/icd.d",
    "/usr/local/share/vulkan/icd.d",
];

/// What the machine shows of an NVIDIA card.
#[derive(Clone, Default)]
struct Signs {
    card: bool,
    /// `NVIDIA_VISIBLE_DEVICES` and `CUDA_VISIBLE_DEVICES`, which name a slice as `MIG-...`.
    visible_devices: String,
    /// `NVIDIA_DRIVER_CAPABILITIES`, if this is a container. It is empty if that is not set.
    capabilities: Option<String>,
    loader: bool,
    driver: bool,
}

/// The likeliest cause and what to do about it, as sentences without the last full stop.
pub(crate) fn likely_cause() -> &'static str {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let any_exists = |paths: &[&str]| paths.iter().any(|path| Path::new(path).exists());
    let libraries =
        std::process::Command::new("/sbin/ldconfig").arg("-p").output().map(|output| output.stdout);
    let named_driver = variable("VK_DRIVER_FILES") + &variable("VK_ICD_FILENAMES");
    let files = DRIVER_FOLDERS.iter().flat_map(std::fs::read_dir).flatten().flatten();
    Signs {
        card: any_exists(&["/dev/nvidiactl", "/proc/driver/nvidia"]),
        visible_devices: variable("NVIDIA_VISIBLE_DEVICES") + &variable("CUDA_VISIBLE_DEVICES"),
        capabilities: any_exists(&["/.dockerenv", "/run/.containerenv", "/var/run/secrets/kubernetes.io"])
            .then(|| variable("NVIDIA_DRIVER_CAPABILITIES")),
        loader: libraries.map_or(true, |list| String::from_utf8_lossy(&list).contains("libvulkan.so")),
        driver: named_driver.contains("nvidia")
            || files.into_iter().any(|file| file.file_name().to_string_lossy().contains("nvidia")),
    }
    .cause()
}

impl Signs {
    fn cause(&self) -> &'static str {
        let lacks_graphics =
            |list: &String| !list.split(',').any(|name| matches!(name.trim(), "graphics" | "all"));
        if !self.card {
            NO_DRIVER
        } else if self.visible_devices.contains("MIG-") {
            "This looks like a MIG slice of an NVIDIA card, and slices have no Vulkan. Ask for a whole GPU"
        } else if !self.driver && self.capabilities.as_ref().is_some_and(lacks_graphics) {
            "This looks like a container with only the CUDA part of NVIDIA's driver. Start it with \
             NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics"
        } else if !self.loader {
            "There is an NVIDIA driver, but no Vulkan loader. Install libvulkan1, or vulkan-loader"
        } else if !self.driver {
            "There is an NVIDIA driver, but the Vulkan loader has no file that names it. Install the driver's graphics \
             part (libnvidia-gl), or set VK_DRIVER_FILES to the path of nvidia_icd.json"
        } else {
            "NVIDIA's Vulkan driver is installed, so the card is probably in MIG mode or has no graphics queue, which \
             wgpu needs. `nvidia-smi -L` shows the first, and `vulkaninfo` the second. Ask for a whole GPU, or another kind"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_hiding_a_card_has_its_advice() {
        let whole = Signs { card: true, loader: true, driver: true, ..Signs::default() };
        let container =
            |list: &str| Signs { capabilities: Some(list.into()), driver: false, ..whole.clone() };
        for (signs, advice) in [
            (Signs::default(), "It needs a driver"),
            (Signs { visible_devices: "MIG-4f2a".into(), ..container("") }, "slices have no Vulkan"),
            (container(""), "NVIDIA_DRIVER_CAPABILITIES"),
            (container("compute,utility"), "NVIDIA_DRIVER_CAPABILITIES"),
            (Signs { loader: false, ..container("all") }, "Install libvulkan1"),
            (container("compute, graphics"), "VK_DRIVER_FILES"),
            (whole.clone(), "no graphics queue"),
        ] {
            assert!(signs.cause().contains(advice), "{advice}: {}", signs.cause());
        }
    }
}
