use dragons_hollow::hunts::*;
use rayon::prelude::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    if a[1] == "make" {
        let n: u64 = a[3].parse().unwrap();
        let off: u64 = a[4].parse().unwrap();
        for kind in [HuntKind::Islands, HuntKind::Maze, HuntKind::Vault] {
            for s in off..off + n {
                let size = [(21, 15), (27, 19), (31, 21), (41, 25), (23, 23), (51, 31)][s as usize % 6];
                std::fs::write(format!("{}/{kind:?}{s}.in", a[2]), drafts(kind, size, s).next().unwrap())
                    .unwrap();
            }
        }
    } else {
        let r: Vec<_> = a[1..]
            .par_iter()
            .map(|p| {
                let t = std::time::Instant::now();
                let m = moves_to_win(&std::fs::read_to_string(p).unwrap());
                (m, t.elapsed().as_secs_f64())
            })
            .collect();
        for (p, (m, t)) in a[1..].iter().zip(r) {
            println!("{p} {} {t:.3}", m.unwrap_or(0));
        }
    }
}
