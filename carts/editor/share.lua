-- a road as a line of text for the clipboard: a prefix with the version,
-- then the road's bytes and a checksum of two more, in hexadecimal.

code_prefix="kart8road1"

---@param bytes string
---@return string two bytes
function checksum_of(bytes)
	local sum=0
	for i=1,#bytes do sum=sum*31+ord(bytes,i) end
	return chr(sum%256,sum\256%256)
end

function copy_code()
	local bytes,code=road_bytes(),code_prefix.."-"
	for byte in all(bytes..checksum_of(bytes)) do
		code..=sub(tostr(ord(byte),true),5,6)
	end
	printh(code,"@clip")
	clipboard=stat(4)
	announce"ctrl-c copies the code"
end

-- letters and digits only, in one case, as mail and chat may wrap a code.
---@param text string
---@return string
function plain_text(text)
	local plain=""
	for glyph in all(sub(text,1,2000)) do
		if glyph>="A" and glyph<="Z" then glyph=chr(ord(glyph)+32) end
		if glyph>="a" and glyph<="z" or glyph>="0" and glyph<="9" then plain..=glyph end
	end
	return plain
end

---@param hex string
---@return string? bytes nil if they are cut short or altered
function read_bytes(hex)
	local bytes,corners="",tonum(sub(hex,1,2),1)
	if corners<fewest_corners or corners>most_corners then return end
	for i=1,4+corners*5 do bytes..=chr(tonum(sub(hex,i*2-1,i*2),1)) end
	local body=sub(bytes,1,-3)
	if checksum_of(body)==sub(bytes,-2) then return body end
end

function paste_code()
	clipboard=stat(4)
	if clipboard=="" then return announce"press ctrl-v to paste a code" end
	local text=plain_text(clipboard)
	for start=1,#text do
		local after=start+#code_prefix
		if sub(text,start,after-1)==code_prefix then
			local bytes=read_bytes(sub(text,after))
			if not bytes then return announce"that code is cut or mistyped" end
			local corners,look=road_from(bytes)
			return replace_road(corners,look,"road pasted")
		end
	end
	announce"that is not a road code"
end

-- the cart sees the clipboard change when ctrl-v is pressed.
function watch_clipboard()
	if stat(4)~=clipboard then paste_code() end
end
