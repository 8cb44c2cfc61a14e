-- who you race against. nerve is a share of the safe speed in a bend. flair
-- is the chance of drifting it, and slips the chance of getting it wrong.

---@type Rival[]
rivals={
	{name="blaze",paint=split"9,4,10",model=3,lane=-.4,
		nerve=1.08,flair=.8,slips=.34},
	{name="viper",paint=split"11,3,7",model=1,lane=1,
		nerve=1.03,flair=.85,slips=.09},
	{name="pearl",paint=split"7,13,7",model=1,lane=-1,
		nerve=.97,flair=.7,slips=.03},
	{name="dusty",paint=split"13,1,6",model=2,lane=.1,
		nerve=1.1,flair=.9,slips=.12},
	{name="comet",paint=split"12,1,7",model=2,lane=.6,
		nerve=1,flair=.9,slips=.07}
}

-- for each player. the second takes comet's seat.
paints={split"8,2,7",split"12,1,7",champion=split"10,9,7"}
