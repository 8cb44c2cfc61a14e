//! Writing a cart in another format or place, where it must do without the files that it includes and imports.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use kart8_console::assets::{Assets, ImportTarget};
use kart8_console::cart::{self, Cart, Format, Source, p8scii, sheet};
use kart8_console::{Area, CartError, Files};

use super::opened::Project;
use super::overwrite::{self, OutputKind};
use crate::platform::{disk, terminal};

/// The cart as it is to be written.
struct Conversion {
    cart: Cart,
    /// The cart's code as it was typed.
    typed_code: String,
    /// The includes and pictures that went into it.
    embedded: BTreeSet<String>,
}

/// Writes the project's cart to `output`. If a cart is there already, it keeps what the input's format cannot hold.
pub fn convert(project: &Project, output: &Path, format: Format) -> Result<()> {
    let cannot_write = || format!("cannot write {}", output.display());
    overwrite::check(output, OutputKind::Cart(format), &project.files, &[])?;
    let input = project.files.read(Area::Cart, &project.files.cart)?;
    let input_format = Format::detect(&project.files.cart, &input)?;

    let name = output.to_string_lossy();
    let mut cart = project.cart.clone();
    let mut code_goes_into = None;
    if input_format == Format::Lua && format != Format::Lua && output.metadata().is_ok_and(|file| file.len() > 0) {
        let file = disk::read_file(output).with_context(cannot_write)?;
        let old = Cart::read(&name, &file).with_context(|| format!("cannot replace the code of {name}"))?;
        cart = Cart { code: cart.code, ..old };
        code_goes_into = Some(file);
    } else if is_binary(input_format)
        && let Ok(file) = disk::read_file(output)
        && let Ok(old) = Cart::read(&name, &file)
    {
        cart.meta = old.meta;
        if input_format == Format::Rom {
            cart.label = old.label;
        }
    }

    let conversion = Conversion::new(project, cart, input_format, output, format)?;
    let contents = match code_goes_into {
        Some(file) => cart::edit(&name, &file, |old| old.data = conversion.cart.data.clone())
            .and_then(|file| cart::replace_code(&name, &file, &conversion.typed_code)),
        None if format == input_format && conversion.cart == project.cart => Ok(input),
        None if is_binary(input_format) => conversion.cart.write(format),
        None => conversion.cart.write(format).and_then(|file| cart::replace_code(&name, &file, &conversion.typed_code)),
    };
    disk::write_atomically(output, &contents.with_context(cannot_write)?).with_context(cannot_write)?;
    report_embedded(project, output, &conversion.embedded)
}

impl Conversion {
    /// `cart` has the project's code.
    fn new(project: &Project, cart: Cart, input_format: Format, output: &Path, format: Format) -> Result<Self> {
        let finds_its_files = format == Format::Text && is_beside(project, output);
        let unexpanded = || Source::unexpanded(&project.cart, &project.files.cart, &project.files);
        let source = match project.source() {
            _ if finds_its_files => unexpanded(),
            Ok(source) => source,
            // Converting it is the only way to see what is wrong.
            Err(_) if is_binary(input_format) => unexpanded(),
            Err(error) => return Err(error.into()),
        };
        let includes = source.pieces().map(|(file, _)| file).filter(|&file| file != project.files.cart);
        let mut conversion = Self {
            cart,
            typed_code: source.typed(0..source.text().len()),
            embedded: includes.map(str::to_owned).collect(),
        };
        if !finds_its_files && format != Format::Lua {
            conversion.embed_pictures(project, &source)?;
        }
        conversion.cart.code = p8scii::decode(conversion.typed_code.as_bytes());
        Ok(conversion)
    }

    /// Puts the pictures that the game starts with on the sheet, and removes the calls that are no longer needed.
    fn embed_pictures(&mut self, project: &Project, source: &Source) -> Result<()> {
        let imports = match project.imports() {
            Ok(imports) => imports,
            Err(error) => {
                let mistake = error.downcast::<CartError>()?;
                terminal::say(&format!("warning: no imported picture is stored in the cart, because of {mistake}"));
                return Ok(());
            }
        };
        let assets = Assets::read(&project.files, &project.files.cart, &imports.at_start)?;
        for picture in assets.pictures() {
            for y in picture.rows.clone() {
                for x in picture.columns.clone() {
                    sheet::set_pixel(&mut self.cart.data[..], x, y, sheet::pixel(&assets.cart().data[..], x, y));
                }
            }
            self.embedded.insert(picture.import.path.clone());
        }

        let mut kept_code = Vec::new();
        let mut start = 0;
        for call in &imports.calls {
            match &call.target {
                ImportTarget::Certain(_) => {
                    kept_code.push(source.typed(start..call.range.start));
                    start = call.range.end;
                }
                ImportTarget::Failing(warning) => project.warn_at(source, call.range.start, warning),
                _ => project.warn_at(
                    source,
                    call.range.start,
                    "this import will still need its file: only one with literal arguments, directly in the top \
                     level or _init, is removed",
                ),
            }
        }
        kept_code.push(source.typed(start..source.text().len()));
        // A space keeps the neighbours of a call apart.
        self.typed_code = kept_code.join(" ");
        Ok(())
    }
}

fn is_binary(format: Format) -> bool {
    matches!(format, Format::Png | Format::Rom)
}

fn is_beside(project: &Project, output: &Path) -> bool {
    let Some(files) = project.files.disk() else { return false };
    let Ok(output) = output.canonicalize().or_else(|_| std::path::absolute(output)) else { return false };
    output.parent().and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| folder == files.folder().root())
}

fn report_embedded(project: &Project, output: &Path, embedded: &BTreeSet<String>) -> Result<()> {
    if embedded.is_empty() {
        return Ok(());
    }
    let output = output.display();
    for name in embedded {
        if let Some(real) = project.outside_path(name) {
            terminal::say(&format!(
                "warning: {output} holds {name}, from outside the cart's folder: {}",
                real.display()
            ));
        }
    }
    let names = Vec::from_iter(embedded.iter().map(String::as_str)).join(", ");
    Ok(terminal::print(terminal::escape_controls(&format!("{output} holds {names}\n")).as_bytes())?)
}
