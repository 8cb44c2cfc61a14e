vim.filetype.add({ extension = { p8 = "lua" } })
vim.lsp.config("kart8", {
  cmd = { "kart8", "lsp" },
  filetypes = { "lua" },
  root_dir = function(buffer, start)
    local root = vim.fs.root(buffer, function(name) return name:match("%.p8$") end)
    if root and not vim.api.nvim_buf_get_name(buffer):match("%.nvim%.lua$") then start(root) end
  end,
})
vim.lsp.enable("kart8")
