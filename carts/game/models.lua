-- the cars and the classes. speeds are in slices to a step of 1/60 second.

-- speed is a share of the class's. grip is units a step at full lock.
---@type Model[]
models={
	{name="coupe",about="good at everything",
		speed=1,power=.009,grip=.085,drag=.06,turbo=1},
	{name="buggy",about="nimble, even on grass",
		speed=.97,power=.013,grip=.097,drag=.025,turbo=.8},
	{name="arrow",about="fast, but must drift",
		speed=1.035,power=.007,grip=.076,drag=.07,turbo=1.25}
}

-- skill is the rivals', and mercy is how much they wait for you.
---@type Class[]
classes={
	{name="rookie",about="just steer",
		speed=.35,rival_pace=.93,skill=0,mercy=.08},
	{name="pro",about="learn to drift",
		speed=.4,rival_pace=.96,skill=.55,mercy=.04},
	{name="ace",about="brake, drift, boost",
		speed=.44,rival_pace=.955,skill=1.3,mercy=0}
}
