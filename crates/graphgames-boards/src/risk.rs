//! The world in 42 territories.

use super::Made;
use super::sketch::Sketch;
use graphgames_core::graph::Geometry;

/// Each territory with a longitude and latitude near its middle, continent by continent.
const TERRITORIES: [(&str, [i16; 2]); 42] = [
    ("Alaska", [-152, 65]),
    ("Northwest Territory", [-115, 65]),
    ("Greenland", [-41, 73]),
    ("Alberta", [-118, 55]),
    ("Ontario", [-92, 53]),
    ("Quebec", [-72, 53]),
    ("Western United States", [-112, 41]),
    ("Eastern United States", [-87, 37]),
    ("Central America", [-102, 23]),
    ("Venezuela", [-68, 6]),
    ("Peru", [-72, -12]),
    ("Brazil", [-50, -10]),
    ("Argentina", [-65, -35]),
    ("Iceland", [-19, 65]),
    ("Scandinavia", [15, 63]),
    ("Great Britain", [-3, 54]),
    ("Northern Europe", [13, 52]),
    ("Western Europe", [-2, 42]),
    ("Southern Europe", [20, 43]),
    ("Ukraine", [40, 55]),
    ("North Africa", [2, 20]),
    ("Egypt", [25, 26]),
    ("East Africa", [37, 7]),
    ("Congo", [20, -1]),
    ("South Africa", [25, -23]),
    ("Madagascar", [47, -20]),
    ("Ural", [68, 61]),
    ("Siberia", [92, 64]),
    ("Yakutsk", [126, 67]),
    ("Kamchatka", [160, 64]),
    ("Irkutsk", [112, 56]),
    ("Mongolia", [110, 46]),
    ("Japan", [139, 37]),
    ("Afghanistan", [64, 44]),
    ("China", [102, 33]),
    ("Middle East", [46, 30]),
    ("India", [78, 23]),
    ("Siam", [102, 17]),
    ("Indonesia", [113, -1]),
    ("New Guinea", [142, -5]),
    ("Western Australia", [123, -26]),
    ("Eastern Australia", [145, -26]),
];

pub(super) fn risk() -> Made {
    let borders = include_str!("risk.tsv").lines().filter_map(|line| line.split_once('\t'));
    let territories = TERRITORIES.map(|(name, point)| (name, point.map(f64::from)));
    Sketch::named(territories)?.geometry(Geometry::Geographic).joined_by_name(borders)
}
