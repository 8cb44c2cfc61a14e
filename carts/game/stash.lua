-- the carts hand tables to each other in upper memory, which load() keeps.

catalogue_address,game_address,memory_end=0xb800,0xe400,0xffff

-- a value is written once, after its tag. from then on, its number stands
-- for it. a tag of 0 ends a table.
tags={table=-1,string=-2,number=-3,boolean=-4}

---@param root table without functions
---@param address integer
---@param limit integer the first address past its room
function stash(root,address,limit)
	local numbers,count={},0
	local function put(value)
		poke2(address,numbers[value] or tags[type(value)])
		address+=2
		if not value or numbers[value] then return end
		count+=1
		numbers[value]=count
		if type(value)=="table" then
			for key,item in pairs(value) do
				if item then
					put(key)
					put(item)
				end
			end
			put()
		elseif type(value)=="string" then
			poke2(address,#value)
			poke(address+2,ord(value,1,#value))
			address+=2+#value
		else
			poke4(address,tonum(value))
			address+=4
		end
	end
	put(root)
	assert(address<=limit,"too much to hand over")
end

---@param address integer
---@return table? root nil if nothing was stashed
function unstash(address)
	local values={}
	local function take()
		local tag=%address
		address+=2
		if tag>=0 then return values[tag] end
		if tag==tags.table then
			local fields=add(values,{})
			for key in take do fields[key]=take() end
			return fields
		elseif tag==tags.string then
			local length=%address
			address+=2+length
			return add(values,chr(peek(address-length,length)))
		end
		address+=4
		return add(values,tag==tags.boolean or $(address-4))
	end
	return take()
end
