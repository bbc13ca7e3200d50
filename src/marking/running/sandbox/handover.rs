//! The open files that are passed out of a sandbox, over a Unix socket, before the student's program starts.

use std::{
    io::{self, IoSlice, IoSliceMut},
    mem::MaybeUninit,
    os::fd::{AsFd, OwnedFd},
};

use rustix::{
    cmsg_space,
    net::{
        RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
        SendFlags, recvmsg, sendmsg,
    },
};

pub struct Handover {
    /// This listens on the sandbox's own network, where nothing else does.
    pub listener: OwnedFd,
    /// This is the sandbox's `/proc`.
    pub processes: OwnedFd,
    pub home: OwnedFd,
}

impl Handover {
    pub fn send(self, socket: impl AsFd) -> io::Result<()> {
        let files = [self.listener.as_fd(), self.processes.as_fd(), self.home.as_fd()];
        let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(socket, &[IoSlice::new(&[0])], &mut attached, SendFlags::empty())?;
        Ok(())
    }

    pub fn receive(socket: impl AsFd) -> io::Result<Self> {
        let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(3))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        // Without this flag, the next student's program would inherit them.
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut attached, RecvFlags::CMSG_CLOEXEC)?;
        let files: Vec<_> = match attached.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
            _ => Vec::new(),
        };
        let [listener, processes, home] = files.try_into().map_err(|_| io::ErrorKind::UnexpectedEof)?;
        Ok(Self { listener, processes, home })
    }
}
