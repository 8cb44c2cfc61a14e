//! The calendar behind `stat(80)` to `stat(95)`.

use crate::archive::{Archive, Stored};

/// A moment, as the host's clock tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Seconds since 1970 began, in UTC.
    pub unix_seconds: i64,
    /// Seconds that local time is ahead of UTC.
    pub utc_offset: i32,
}

/// The year, month, day, hour, minute and second of a moment counted from 1970.
pub fn fields(unix_seconds: i64) -> [i32; 6] {
    const DAYS_IN_400_YEARS: i64 = 146_097;
    let (days, seconds) = (unix_seconds.div_euclid(86_400), unix_seconds.rem_euclid(86_400));
    // Years are counted from March of year 0, which puts each leap day last.
    let days = days + 719_468;
    let day_of_era = days.rem_euclid(DAYS_IN_400_YEARS);
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    let month_from_march = (5 * day_of_year + 2) / 153;
    let year = days.div_euclid(DAYS_IN_400_YEARS) * 400 + year_of_era + i64::from(month_from_march >= 10);
    let day = day_of_year - (153 * month_from_march + 2) / 5 + 1;
    [year, (month_from_march + 2) % 12 + 1, day, seconds / 3600, seconds / 60 % 60, seconds % 60]
        .map(|field| field as i32)
}

impl Stored for Clock {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { unix_seconds, utc_offset } = self;
        archive.each(&mut [unix_seconds, utc_offset]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn known_moments() {
        assert_eq!(super::fields(0), [1970, 1, 1, 0, 0, 0]);
        assert_eq!(super::fields(-1), [1969, 12, 31, 23, 59, 59]);
        assert_eq!(super::fields(951_827_696), [2000, 2, 29, 12, 34, 56]);
    }
}
