//! How the designer's own spreadsheets are read.

record! {
    /// How one hand-written sheet is read when it is imported.
    pub struct SheetReading {
        /// The name of its file, without the folder.
        file: String,
        /// Which sheet of a workbook it is.
        sheet: String,
        /// What it lists: `actors`, `moves`, `constants` or `curves`. With `skip`, it is passed over.
        table: String = "actors",
        /// Whether its entries run across the top, with the titles down the side.
        transposed: bool,
        /// The encoding of a text file, such as `shift_jis`. Without one, it is guessed.
        encoding: String,
        /// `.` if `1,450` is 1450, and `,` if it is 1.45. Without one, the other numbers must say.
        decimal_mark: String,
        /// What its columns mean. Any other is known by its title.
        columns: Vec<ColumnReading>,
    }
}

record! {
    /// What one column of a sheet means.
    pub struct ColumnReading {
        /// Its title in the sheet.
        title: String,
        /// `id`, `name`, a field, a stat, `tags` or `skip`.
        meaning: String = "skip",
    }
}
