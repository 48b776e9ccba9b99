//! Where another device can find this computer, and the QR codes that tell it.

use std::net::{IpAddr, SocketAddr};

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;

/// Words in the names of the networks that virtual machines, containers and tunnels make, which no phone is on.
const VIRTUAL: [&str; 11] =
    ["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "tun", "tailscale"];

/// The addresses of a server, the likeliest first. They are read from the system, and nothing is sent to find them.
pub fn of(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
    let found = ranked(interfaces.map(|it| (it.ip(), it.name)).collect(), listening.is_ipv6());
    found.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
}

fn ranked(mut interfaces: Vec<(IpAddr, String)>, is_ipv6: bool) -> Vec<IpAddr> {
    interfaces.retain(|(ip, _)| !ip.is_loopback() && ip.is_ipv6() == is_ipv6);
    interfaces.sort_by_key(|(ip, name)| {
        let is_virtual = VIRTUAL.iter().any(|word| name.to_lowercase().contains(word));
        let range = match ip {
            IpAddr::V4(ip) if ip.is_private() && ip.octets()[0] == 192 => 0,
            IpAddr::V4(ip) if ip.is_private() => 1,
            _ => 2,
        };
        (is_virtual, range)
    });
    interfaces.into_iter().map(|(ip, _)| ip).collect()
}

#[derive(Serialize)]
pub struct Link {
    url: String,
    /// Whether only this computer can follow it.
    local: bool,
    /// The rows of its QR code, with `#` for a dark square. There are none if it is too long for one.
    code: Vec<String>,
}

/// The link to a path at each of a server's addresses.
pub fn links(listening: SocketAddr, path: &str) -> Vec<Link> {
    let link = |address: SocketAddr| {
        let url = format!("http://{address}/{path}");
        let code = QrCode::encode_text(&url, QrCodeEcc::Medium).map(|code| rows(&code)).unwrap_or_default();
        Link { url, local: address.ip().is_loopback(), code }
    };
    of(listening).into_iter().map(link).collect()
}

fn rows(code: &QrCode) -> Vec<String> {
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '#' } else { ' ' }).collect();
    (0..code.size()).map(row).collect()
}

#[test]
fn a_home_network_comes_before_an_office_and_both_before_a_virtual_one() {
    let interfaces = [
        ("127.0.0.1", "lo"),
        ("192.168.56.1", "VirtualBox Host-Only Network"),
        ("172.20.0.1", "vEthernet (WSL)"),
        ("10.1.2.3", "Ethernet"),
        ("2001:db8::1", "Wi-Fi"),
        ("192.168.1.20", "Wi-Fi"),
    ];
    let found = ranked(interfaces.map(|(ip, name)| (ip.parse().unwrap(), name.into())).into(), false);
    let found: Vec<String> = found.iter().map(IpAddr::to_string).collect();
    assert_eq!(found, ["192.168.1.20", "10.1.2.3", "192.168.56.1", "172.20.0.1"]);
}
