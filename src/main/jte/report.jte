@import dev.headroom.report.Block
@import dev.headroom.report.Html
@import java.util.List
@param String title
@param List<Block> blocks
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title} - Headroom</title>
$unsafe{"<style>" + Html.resource("report.css") + "</style>"}
</head>
<body>
<main>
@template.blocks(blocks)
</main>
<script>$unsafe{Html.resource(Html.ECHARTS)}</script>
<script>$unsafe{Html.resource("report.js")}</script>
</body>
</html>
