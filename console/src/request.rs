//! What the console asks of its host. A host may ignore any of it.

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// A line from `printh`, with its newline. It may hold any character.
    Print(String),
    /// Bytes sent to the standard output channel of `serial`.
    Output(Vec<u8>),
    /// Bytes sent to the output file channel of `serial`.
    FileOutput(Vec<u8>),
    /// Text from `printh` for a log file, whose path is relative to the cart's folder.
    Log {
        path: String,
        text: String,
        overwrite: bool,
    },
    /// Text that `printh` wrote to `@clip`, for the host's clipboard.
    Copy(String),
    /// Replace a file of the data folder.
    Save {
        path: String,
        contents: Vec<u8>,
    },
    /// A file of the data folder is damaged: move it out of the way before it is saved over.
    SetAside {
        path: String,
    },
    /// Something that the player should know, though the cart goes on.
    Warning(String),
    /// The cart's wish for the window title. It may hold any character.
    Title(String),
    /// The player chose a volume in the pause menu, from 0 to 8.
    Volume(u8),
    Capture(Capture),
    /// The player chose the host's own entry in the pause menu.
    Leave,
    /// The cart wants the program to end.
    Shutdown,
}

/// The capture commands of `extcmd`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capture {
    Screenshot {
        scale: Option<u8>,
    },
    Label,
    StartVideo,
    SaveVideo {
        scale: Option<u8>,
    },
    StartAudio,
    SaveAudio,
    /// The cart's wish for the names of later captures. It may hold any character.
    Name(String),
}
