//! What the console asks of its host. A host may ignore any of it.

use crate::Picture;
use crate::cart::Cart;
use crate::saves::StoredData;

/// Something that the console asks of its host, which may ignore it.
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
        /// It ends in `.p8l` or `.txt`.
        path: String,
        /// With its newline.
        text: String,
        /// Whether it replaces the file, rather than adds to it.
        overwrite: bool,
    },
    /// Text that `printh` wrote to `@clip`, for the host's clipboard.
    Copy(String),
    /// Replace a file of the data folder.
    Save {
        /// Relative to that folder.
        path: String,
        /// The whole file.
        contents: Vec<u8>,
    },
    /// A file of the data folder is damaged: move it out of the way before it is saved over.
    SetAside {
        /// Relative to that folder.
        path: String,
    },
    /// The cart would write a file in its own folder. Only a cart that the user trusts should have its way.
    Write(FileWrite),
    /// Something that the player should know, though the cart goes on.
    Warning(String),
    /// The window title that the cart asks for. It may hold any character.
    Title(String),
    /// The player chose a volume in the pause menu, from 0 to 8.
    Volume(u8),
    /// A step towards a screenshot, a GIF or a recording of sound.
    Capture(Capture),
    /// The player chose the host's own entry in the pause menu.
    Leave,
    /// The cart wants the program to end.
    Shutdown,
    /// `load` has found no cart of this name, and no other has been loaded in its place.
    ///
    /// For `#id`, it has also asked [`Files`](crate::Files) for `#id.p8.png`. A host that has a copy elsewhere may
    /// answer that with the bytes of a `.p8.png` or a `.p8`.
    MissingCart(String),
}

/// The capture commands of `extcmd`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capture {
    /// Save the picture.
    Screenshot {
        /// In place of the host's own.
        scale: Option<u8>,
    },
    /// Save the picture as a label.
    Label,
    /// Begin the next GIF here.
    StartVideo,
    /// Save a GIF.
    SaveVideo {
        /// In place of the host's own.
        scale: Option<u8>,
    },
    /// Begin to record sound.
    StartAudio,
    /// Save the sound that was recorded.
    SaveAudio,
    /// The name that the cart gives to its later captures. It may hold any character.
    Name(String),
    /// The screen at the moment of the call, for the [`Self::Screenshot`] or [`Self::Label`] that follows.
    Picture(Picture),
    /// The file that is asked for next belongs in the cart's folder.
    BesideCart,
    /// A frame for the GIF. After `extcmd("rec_frames")` each flip gives one, and the GIF is to hold these alone.
    Flip(Picture),
}

/// What a tool cart asks to write. Paths are relative to the first cart's folder, and stay inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileWrite {
    /// `cstore`. The same bytes have just been asked for as a [`Request::Save`], so they last without this.
    #[non_exhaustive]
    Cstore {
        /// The cart, which need not exist.
        path: String,
        /// The path of that save, which a host that writes the cart need not keep.
        save: String,
        /// Whether it is the running cart.
        is_running: bool,
        /// To be applied to the cart's data.
        data: StoredData,
    },
    /// `save`, or `export` with the name of a cart.
    #[non_exhaustive]
    Save {
        /// The file, whose name tells the format.
        path: String,
        /// The running cart's own path, where its includes are to be looked for.
        source: String,
        /// The running cart, with what `cstore`, `import` and `extcmd("label")` have put in it.
        cart: Box<Cart>,
    },
    /// `export` with any other name.
    #[non_exhaustive]
    Export {
        /// The file, whose name tells which part of the cart is wanted.
        path: String,
        /// Whether `-l` asked for the label.
        is_label: bool,
        /// The running cart, as for [`Self::Save`].
        cart: Box<Cart>,
    },
}
