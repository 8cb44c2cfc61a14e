-- the first track, and the one that the editor starts from. paste any
-- road={...} over it. its numbers come from mot's tutorial, "creating a
-- pseudo 3d racer".

---@type Corner[]
road={
	{ct=10,tu=0,bgl=bg_tree,bgr=bg_tree},
	{ct=6,tu=-.25,bgl=bg_tree,bgr=bg_sign},
	{ct=8,tu=0,pi=-.75,bgl=bg_tree,bgr=bg_tree},
	{ct=8,tu=0,tnl=true},
	{ct=4,tu=0,tnl=true},
	{ct=8,tu=0,pi=.75,tnl=true},
	{ct=8,tu=-.5,pi=.75,tnl=true},
	{ct=4,tu=0,tnl=true},
	{ct=8,tu=.5,tnl=true},
	{ct=4,tu=0,pi=-.5,tnl=true},
	{ct=8,tu=0,pi=-.5,tnl=true},
	{ct=4,tu=.375,bgl=bg_sign,bgr=bg_tree},
	{ct=10,tu=0.05,pi=.75,bgl=bg_tree},
	{ct=4,tu=0,bgl=bg_tree,bgr=bg_tree},
	{ct=5,tu=-.25,bgl=bg_tree,bgr=bg_sign},
	{ct=15,tu=0,pi=-.5,bgc=bg_beams},
	{ct=12,tu=0,bgl=bg_house,bgr=bg_house},
	{ct=8,tu=-.5,bgl=bg_house,bgr=bg_sign},
	{ct=8,tu=.5,bgl=bg_sign,bgr=bg_house},
}
