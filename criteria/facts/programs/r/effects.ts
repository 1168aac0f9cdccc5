import { wordSet } from "../../../../core/package/names.ts";
import { effectTable } from "../effects.ts";

/** What R's packages do to files. A name that several packages use for different things is given with its package. */
export const R_EFFECTS = effectTable(`
  read 0 file path input filename xlsxFile data_file dsn con: read.csv read.csv2 read.table read.delim read.delim2
    read.fwf read.csv.sql readRDS readLines readBin readChar dget read.dcf read_csv read_csv2 read_tsv read_delim read_table
    read_table2 read_fwf read_rds read_lines read_file vroom read_excel read_xlsx read_xls excel_sheets read.xlsx
    read.xlsx2 read.xls loadWorkbook read_ods read_dta read_stata read_sav read_spss read_sas read_xpt read.dta read.dta13
    read.spss read.dbf read.arff read_feather read_parquet read_fst read.fst qread readMat read.tree read.nexus read.dna
    read.FASTA read.fasta readDNAStringSet readAAStringSet read.FCS readPNG readJPEG readTIFF image_read nc_open
    read_graph read.graph read.gmt readMM h5read read.vcfR stream_in rio::import import_list
  read 0 dsn: st_read read_sf
  read 0 fn +.shp: readShapePoly readShapeSpatial readShapePoints readShapeLines
  read 0 x file path txt: raster brick stack rast vect shapefile read_stars scan read_html read_xml
  list 0 dsn data.dir sources: readOGR Read10X Load10X_Spatial open_dataset
  read - model.file: jags jags.parallel bugs
  write 1 file path sink con filename dsn: write.csv write.csv2 write.table saveRDS writeLines writeBin dput write write_csv
    write_csv2 write_tsv write_delim write_excel_csv write_rds write_lines write_file vroom_write fwrite write_xlsx
    write.xlsx write.xlsx2 saveWorkbook write_dta write_sav write.dta save.dta13 write_feather write_parquet write_fst
    write.fst qsave write_json write_yaml st_write write_sf writeRaster writeVector write.tree write_graph save_kable
    gtsave saveWidget image_write writePNG writeMM rio::export
  write 0 file filename con: pdf png jpeg tiff bmp svg postscript cairo_pdf cairo_ps svglite tikz CairoPDF CairoPNG
    agg_png agg_tiff emf win.metafile sink save.image save_plot ggsave2 writeMat anim_save
  write - file filename out output target path: save cat capture.output print.xtable stargazer texreg htmlreg
    screenreg wordreg etable esttex tab_model pheatmap ggexport dev.copy dev.copy2pdf dev.print
    write.nexus save_as_docx save_as_image venn.diagram dump
  read 0 from: file.copy file.rename file_copy file_move
  create 1 to new_path: file.copy file.rename file_copy file_move file.symlink
  write 0 path: file.create file_create
  folder 0 path: dir.create dir_create mkdirs
  download 1 destfile path =: download.file curl_download drive_download osf_download GET getURL read_sheet getGEO
    get_dataframe_by_name get_file getSymbols WDI
  read 0 zipfile tarfile: unzip untar
  download - exdir =.: unzip untar
`);

/** Their first argument is as often an object as a path, so only text counts. */
export const TAKES_OBJECTS = wordSet("raster brick stack rast vect shapefile read_stars read_html read_xml image_read");
