use super::*;
use queens_plan::AdapterKind as Kind;

/// An adapter's name is its bus, and so is the end of its card's UUID.
fn adapter(vendor: u32, bus: &str) -> Adapter {
    Adapter::sample(bus, vendor, &format!("0000:{bus}:00.0"))
}

fn card(bus: &str) -> Card {
    Card {
        uuid: format!("GPU-{}", bus.to_uppercase()),
        address: format!("0000:{bus}:00.0"),
        model: "A".into(),
    }
}

/// The adapters' names, or the refusal. `variables` are as in a shell.
fn outcome(all: &[Adapter], cards: Option<&[Card]>, variables: &str) -> String {
    let variable = |name: &str| {
        variables.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
    };
    match (Machine { variable: &variable, cards: &|_| cards.map(<[Card]>::to_vec) }).allotted(all) {
        Ok(adapters) => adapters.iter().map(|adapter| adapter.name.as_str()).collect::<Vec<_>>().join(" "),
        Err(refusal) => refusal,
    }
}

/// Vulkan's order is not the vendor's, and the processor has graphics of its own.
fn node(vendor: u32) -> (Vec<Adapter>, Vec<Card>) {
    let mut all = Vec::from(["c1", "1a", "c2", "3b"].map(|bus| adapter(vendor, bus)));
    all.push(adapter(INTEL, "00"));
    all[4].kind = Kind::Integrated;
    (all, ["1a", "3b", "c1", "c2"].map(card).into())
}

#[test]
fn only_the_cards_that_are_named_are_taken() {
    let slurm = |list: &str| [CUDA, ROCR, ORDINAL, ZE].map(|name| format!("{name}={list}")).join(" ");
    for (vendor, variables, names) in [
        (NVIDIA, "", "c1 1a c2 3b 00"),
        (NVIDIA, "CUDA_VISIBLE_DEVICES=0", "1a"),
        (NVIDIA, "CUDA_VISIBLE_DEVICES=1,2,-1,0", "c1 3b"),
        (NVIDIA, "CUDA_VISIBLE_DEVICES=0,0,0,0", "1a"),
        (NVIDIA, "CUDA_VISIBLE_DEVICES=GPU-c2,GPU-3", "c2 3b"),
        (NVIDIA, &slurm("3"), "c2"),
        (AMD, &slurm("1,3"), "c2 3b"),
        (AMD, "CUDA_VISIBLE_DEVICES=1", "3b"),
        (AMD, "GPU_DEVICE_ORDINAL=2", "c1"),
        (AMD, "ROCR_VISIBLE_DEVICES=3,1 HIP_VISIBLE_DEVICES=0 CUDA_VISIBLE_DEVICES=1", "c2"),
    ] {
        let (all, cards) = node(vendor);
        assert_eq!(outcome(&all, Some(&cards), variables), names, "{variables}");
    }
}

#[test]
fn a_list_that_names_nothing_here_is_refused() {
    let (all, cards) = node(NVIDIA);
    for list in ["", "-1", "NoDevFiles", "4", "0,4", "GPU-c", "MIG-1a"] {
        let refusal = outcome(&all, Some(&cards), &format!("{CUDA}={list}"));
        assert!(refusal.starts_with(&format!("{CUDA}=\"{list}\" names")), "{refusal}");
    }
    assert!(outcome(&all, Some(&cards), "ROCR_VISIBLE_DEVICES=0").contains("names no GPU"));
    assert!(outcome(&[], None, "CUDA_VISIBLE_DEVICES=0").contains("names no GPU"));
}

#[test]
fn no_card_is_guessed() {
    let (mut all, mut cards) = node(NVIDIA);
    let is_unmatched =
        |all: &[Adapter], cards| outcome(all, cards, "CUDA_VISIBLE_DEVICES=0").contains("matched");
    assert!(is_unmatched(&all, None));
    // Vulkan does not show card 0, and shows another job's.
    assert!(is_unmatched(&all[..1], Some(&cards)));
    // Direct3D gives cards of one model the same address.
    all[1].interface = "dx12";
    assert!(is_unmatched(&all, Some(&cards)));

    cards[3].model = "B".into();
    assert!(outcome(&all, Some(&cards), "CUDA_VISIBLE_DEVICES=1").contains("ambiguous"));
    for variables in ["CUDA_VISIBLE_DEVICES=1 CUDA_DEVICE_ORDER=PCI_BUS_ID", "CUDA_VISIBLE_DEVICES=GPU-3b"] {
        assert_eq!(outcome(&all, Some(&cards), variables), "3b");
    }
}

#[test]
fn a_list_of_all_the_cards_needs_no_addresses() {
    let (all, _) = node(NVIDIA);
    assert_eq!(outcome(&all[..2], None, "CUDA_VISIBLE_DEVICES=1,0"), "c1 1a");
    assert_eq!(outcome(&[adapter(INTEL, "03")], None, "ZE_AFFINITY_MASK=0"), "03");
}
