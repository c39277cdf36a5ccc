//! Whose program is at the other end of a connection. A browser sends the key's cookie to every port of the host, so
//! another user's server can come by it.

use std::{
    env, fs,
    net::{IpAddr, SocketAddr},
};

use axum::{extract::connect_info::Connected, serve::IncomingStream};
use tokio::net::TcpListener;

/// The kernel can pass over a socket while others open and close.
const READS: usize = 3;
/// It can read this process anyway, and is who forwards ports for containers and virtual machines.
const ROOT: u32 = 0;

#[derive(Clone, Copy)]
pub struct Connection {
    own: Option<SocketAddr>,
    peer: SocketAddr,
}

impl Connected<IncomingStream<'_, TcpListener>> for Connection {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        Self { own: stream.io().local_addr().ok(), peer: *stream.remote_addr() }
    }
}

impl Connection {
    /// It blocks. Only Linux lists the owners of sockets; elsewhere the key alone decides.
    pub fn is_from_another_user(self) -> bool {
        let Some(own) = self.own else { return true };
        let behind_sudo = env::var("SUDO_UID").ok().and_then(|id| id.parse().ok());
        for _ in 0..READS {
            let table = ["/proc/net/tcp", "/proc/net/tcp6"].map(|path| fs::read_to_string(path).unwrap_or_default());
            let table = table.concat();
            if !table.lines().any(|line| socket(line).is_some()) {
                return false;
            }
            if let Some((user, peer)) = owner(&table, own, self.peer).zip(owner(&table, self.peer, own)) {
                return !is_trusted(peer, user, behind_sudo);
            }
        }
        // An unlisted peer is on another machine. Only Windows reaches loopback from there, into its Linux subsystem.
        own.ip().to_canonical().is_loopback() && env::var_os("WSL_DISTRO_NAME").is_none()
    }
}

fn is_trusted(peer: u32, user: u32, behind_sudo: Option<u32>) -> bool {
    peer == user || peer == ROOT || (user == ROOT && Some(peer) == behind_sudo)
}

fn owner(table: &str, local: SocketAddr, remote: SocketAddr) -> Option<u32> {
    let wanted = [local, remote].map(|end| SocketAddr::new(end.ip().to_canonical(), end.port()));
    table.lines().filter_map(socket).find(|(ends, _)| *ends == wanted).map(|(_, user)| user)
}

/// Its local and remote address, and its owner. One that was closed has no inode, and is listed as root's.
fn socket(line: &str) -> Option<([SocketAddr; 2], u32)> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_, local, remote, _, _, _, _, user, _, inode, ..] = fields[..] else { return None };
    (inode != "0").then_some(([address(local)?, address(remote)?], user.parse().ok()?))
}

/// The kernel prints each four bytes of an address as a number.
fn address(text: &str) -> Option<SocketAddr> {
    let (host, port) = text.split_once(':')?;
    let word = |start: usize| u32::from_str_radix(host.get(start..start + 8)?, 16).ok().map(u32::to_ne_bytes);
    let bytes = (0..host.len()).step_by(8).map(word).collect::<Option<Vec<_>>>()?.concat();
    let ip = <[u8; 4]>::try_from(&bytes[..]).map(IpAddr::from);
    let ip = ip.or_else(|_| <[u8; 16]>::try_from(&bytes[..]).map(IpAddr::from)).ok()?;
    Some(SocketAddr::new(ip.to_canonical(), u16::from_str_radix(port, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_endian = "little")]
    fn each_end_of_a_connection_has_its_own_owner() {
        let table = "sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid timeout inode
            0: 0100007F:0050 0100007F:1000 01 00000000:00000000 00:00000000 00000000 1000 0 71 1
            1: 0100007F:1000 0100007F:0050 01 00000000:00000000 00:00000000 00000000 1001 0 72 1
            2: 0100007F:1001 0100007F:0050 05 00000000:00000000 00:00000000 00000000 0 0 0 1
            0: 0000000000000000FFFF00000100007F:1002 0000000000000000FFFF00000100007F:0050 01 0:0 0:0 0 1002 0 73 1";
        let at = |port: u16| SocketAddr::from(([127, 0, 0, 1], port));
        assert_eq!(owner(table, at(80), at(0x1000)), Some(1000));
        let peers = [0x1000, 0x1001, 0x1002, 0x1003].map(|port| owner(table, at(port), at(80)));
        assert_eq!(peers, [Some(1001), None, Some(1002), None]);
    }

    #[test]
    fn only_the_same_person_and_root_are_trusted() {
        assert!(is_trusted(1000, 1000, None) && is_trusted(ROOT, 1000, None) && is_trusted(1000, ROOT, Some(1000)));
        assert!(!is_trusted(1001, 1000, None) && !is_trusted(1001, ROOT, Some(1000)));
        assert!(!is_trusted(1001, 1000, Some(1001)));
    }
}
