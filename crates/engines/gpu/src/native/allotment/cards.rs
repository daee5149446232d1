//! The cards as their vendors number them, which is not the order of any graphics interface.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// Such as `GPU-8932f937-…`, in upper case. It is empty if it is not known, and so are the others.
    pub uuid: String,
    /// On the bus, as wgpu writes it: `0000:1a:00.0`.
    pub address: String,
    pub model: String,
}

/// In a control group that hides some cards, `nvidia-smi` numbers the rest from 0, and so does Slurm.
pub fn of_nvidia() -> Option<Vec<Card>> {
    let query = ["--query-gpu=uuid,pci.bus_id,name", "--format=csv,noheader"];
    let output = Command::new("nvidia-smi").args(query).output().ok().filter(|it| it.status.success())?;
    from_nvidia_smi(&String::from_utf8_lossy(&output.stdout))
}

fn from_nvidia_smi(text: &str) -> Option<Vec<Card>> {
    let card = |line: &str| {
        let mut fields = line.splitn(3, ',').map(str::trim);
        let (uuid, (domain, rest), model) = (fields.next()?, fields.next()?.split_once(':')?, fields.next()?);
        let address = format!("{:04x}:{}", u32::from_str_radix(domain, 16).ok()?, rest.to_lowercase());
        Some(Card { uuid: uuid.to_uppercase(), address, model: model.into() })
    };
    text.lines().map(card).collect()
}

pub fn of_amd() -> Option<Vec<Card>> {
    from_topology(Path::new("/sys/class/kfd/kfd/topology/nodes"), Path::new("/dev/dri"))
}

/// ROCm takes the kernel's nodes in order, but for processors and for cards that this process may not open.
fn from_topology(nodes: &Path, devices: &Path) -> Option<Vec<Card>> {
    let card = |node: usize| {
        let properties = fs::read_to_string(nodes.join(node.to_string()).join("properties")).ok()?;
        let number = |key: &str| {
            properties.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')?.parse::<u64>().ok())
        };
        number("simd_count").filter(|&count| count > 0)?;
        File::open(devices.join(format!("renderD{}", number("drm_render_minor")?))).ok()?;
        let (domain, place) = (number("domain").unwrap_or(0), number("location_id")?);
        let uuid = number("unique_id").filter(|&id| id != 0).map(|id| format!("GPU-{id:016X}"));
        let address = format!("{domain:04x}:{:02x}:{:02x}.{}", place >> 8, place >> 3 & 31, place & 7);
        Some(Card { uuid: uuid.unwrap_or_default(), address, ..Card::default() })
    };
    Some((0..fs::read_dir(nodes).ok()?.count()).filter_map(card).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nvidias_list_is_read_whole_or_not_at_all() {
        let line = "GPU-8932f937-d72c, 00000000:1A:00.0, NVIDIA H100\n";
        let card = Card {
            uuid: "GPU-8932F937-D72C".into(),
            address: "0000:1a:00.0".into(),
            model: "NVIDIA H100".into(),
        };
        assert_eq!(from_nvidia_smi(line), Some(vec![card]));
        assert_eq!(from_nvidia_smi(&format!("Unable to determine the device handle\n{line}")), None);
    }

    #[test]
    fn amds_list_has_only_the_cards_that_can_be_opened() {
        let root = tempfile::tempdir().unwrap();
        let nodes = root.path().join("nodes");
        for (node, (simds, place, can_open)) in
            [(0, 0, true), (440, 0xc100, true), (440, 0x0300, false), (440, 0x2a09, true)]
                .into_iter()
                .enumerate()
        {
            let folder = nodes.join(node.to_string());
            fs::create_dir_all(&folder).unwrap();
            let rest = format!("location_id {place}\ndomain 1\ndrm_render_minor {node}\nunique_id {place}\n");
            fs::write(folder.join("properties"), format!("simd_count {simds}\n{rest}")).unwrap();
            if can_open {
                fs::write(root.path().join(format!("renderD{node}")), "").unwrap();
            }
        }
        let cards = from_topology(&nodes, root.path()).unwrap();
        let cards: Vec<_> = cards.iter().map(|card| format!("{} {}", card.address, card.uuid)).collect();
        assert_eq!(cards, ["0001:c1:00.0 GPU-000000000000C100", "0001:2a:01.1 GPU-0000000000002A09"]);
    }
}
