@import dev.headroom.report.Block
@import java.util.List
@param String title
@param List<Block> blocks
@param String style
@param String echarts
@param String script
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title} - Headroom</title>
$unsafe{"<style>" + style + "</style>"}
</head>
<body>
<main>
@template.blocks(blocks)
</main>
<script>$unsafe{echarts}</script>
<script>$unsafe{script}</script>
</body>
</html>
