-- tunnels: their walls, and the
-- hillside around their mouths.

-- the part of a window that shows
-- through the tunnel at an edge.
---@param edge Edge
---@return number[]
function through_tunnel(window,edge)
  local x,y,half=edge.screen_x,edge.screen_y,tunnel_width*edge.scale
  return {
    max(window[1],ceil(x-half)),
    max(window[2],ceil(y-tunnel_height*edge.scale)),
    min(window[3],ceil(x+half)),
    min(window[4],ceil(y))}
end

-- fills the frame between two
-- windows with walls and a roof.
---@param near Edge
---@param far Edge
function draw_tunnel(near,far,window,beyond)
  local left,top,right,bottom=unpack(window)
  local ribbed=near.index%4==0
  local wall=ribbed and 13 or near.index%2*0+5
  rectfill(left-1,top,beyond[1]-1,bottom,wall)
  rectfill(beyond[3],top,right,bottom,wall)
  rectfill(left,top-1,right,beyond[2]-1,ribbed and 5 or 0)
  if near.index%4==2 then
    for side=-1.6,1.6,3.2 do
      local x,half=far.screen_x+side*far.scale,far.scale*.4
      rectfill(x-half,top-1,x+half,beyond[2]-1,10)
    end
  end
end

portal={blocks={
  {-4.9,5.1,4.9,tunnel_height,6},{-5.2,5.4,5.2,5.1,7},
  {-4.9,4.4,-tunnel_width,0,6},{tunnel_width,4.4,4.9,0,6},
  {-4.9,1.2,-tunnel_width,.6,10},{tunnel_width,1.2,4.9,.6,10},
  {-4.9,.6,-tunnel_width,0,0},{tunnel_width,.6,4.9,0,0}}}

---@param edge Edge
function draw_tunnel_mouth(edge)
  local x,foot,scale=edge.screen_x,edge.screen_y,edge.scale
  local cliff,opening=theme.cliff,tunnel_width*scale
  for y=max(ceil(foot-11*scale)),min(ceil(foot),edge.window[4])-1 do
    local height=(foot-y)/scale
    local half=min(sqrt(11-height)*5+(11-height)*1.5,3000/scale)*scale
    local colour=cliff[height>8 and 1 or height*height%7<5 and 2 or 3]
    if height>tunnel_height then
      rectfill(x-half,y,x+half,y,colour)
    else
      rectfill(x-half,y,x-opening,y,colour)
      rectfill(x+opening,y,x+half,y,colour)
    end
  end
  draw_scenery(portal,x,foot,scale)
end
